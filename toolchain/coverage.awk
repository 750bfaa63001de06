# Branch coverage of src/ and port/ from `gcov --branch-probabilities --branch-counts --stdout`.
# A header's branch is taken if any file that includes it takes it.
# Variables: minimum (percent) and missed (a file for the lines with a branch never taken).

/^ *-: *0:Source:/ {
    file = $0
    sub(/^.*:Source:/, "", file)
    while (sub(/[^\/.]+\/\.\.\//, "", file)) {}
    next
}
file !~ /^(src|port)\// { next }
/^ *[-#=0-9*]+: *[0-9]+:/ { split($0, field, ":"); line = field[2] + 0; next }
$1 == "branch" {
    branch = file ":" line ":" $2
    owner[branch] = file
    if ($3 == "taken" && $4 > 0)
        taken[branch]
}

END {
    printf "" >missed
    by_line = "sort -t: -k1,1 -k2,2n -u >" missed
    for (branch in owner) {
        total[owner[branch]]++
        all++
        if (branch in taken) {
            covered[owner[branch]]++
            all_covered++
        } else {
            sub(/:[0-9]+$/, "", branch)
            print branch | by_line
        }
    }
    close(by_line)
    for (file in total)
        printf "%-28s %4d of %4d %6.1f%%\n", file, covered[file], total[file],
            100 * covered[file] / total[file] | "sort"
    close("sort")
    percent = all ? 100 * all_covered / all : 0
    printf "branch coverage %.1f%% (%d of %d), minimum %d%%; the rest are listed in %s\n",
        percent, all_covered, all, minimum, missed
    exit percent < minimum
}
