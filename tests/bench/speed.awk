# Turns TARGET.tsv files, as main.c prints them, into Markdown tables with a column for each.
BEGIN {
    FS = "\t"
    # A goal's place in each list of goals below.
    split("cortex-m0 1 cortex-m3 2 arm946 2 cortex-m4f 3 cortex-a9 4 aarch64 4", pairs, " ")
    for (i = 1; i in pairs; i += 2)
        class[pairs[i]] = pairs[i + 1]
}

FNR == 1 {
    target = FILENAME
    gsub(/.*\/|\.tsv$/, "", target)
    targets[++columns] = target
}

$1 != "calibration" {
    line[FNR] = $1
    lines = FNR
    if (NF == 1)
        next
    per_object[FNR] = $2 > 1
    mean[FNR, target] = $3 / $2
    worst[FNR, target] = $4 / $2
    # A name means its first row, which is the one with four cascades.
    if (!($1 in row_named))
        row_named[$1] = FNR
}

function grouped(value,    text) {
    text = sprintf("%d", value + 0.5)
    while (match(text, /[0-9][0-9][0-9][0-9]($|,)/))
        text = substr(text, 1, RSTART) "," substr(text, RSTART + 1)
    return text
}

function amount(row, value) {
    return per_object[row] ? sprintf("%.1f", value) : grouped(value)
}

function header(title, label,    i, names, rule) {
    for (i = 1; i <= columns; i++) {
        names = names " " targets[i] " |"
        rule = rule "--:|"
    }
    printf "\n### %s\n\n| %s |%s\n|---|%s\n", title, label, names, rule
}

function row_of(name) {
    if (name in row_named)
        return row_named[name]
    print "no row is named " name >"/dev/stderr"
    exit 1
}

# One row of top's mean over bottom's. sign is 1 when goals are least values, -1 for greatest.
function ratio(label, top, bottom, goal_list, sign,    goals, goal, i, t, over, under, value) {
    split(goal_list, goals, " ")
    top = row_of(top)
    bottom = row_of(bottom)
    printf "| %s |", label
    for (i = 1; i <= columns; i++) {
        t = targets[i]
        over = mean[top, t]
        under = mean[bottom, t]
        value = over / under
        goal = t in class ? goals[class[t]] : ""
        printf " %.2fx", value
        if (goal != "")
            printf " (%sx %s)", goal, (sign * value >= sign * goal ? "met" : "**missed**")
        printf "<br>%s / %s |", amount(top, over), amount(bottom, under)
    }
    print ""
}

# The greatest rise in cost per object from one batch size to the next.
function growth(name,    i, t, row, most, rise) {
    printf "| %s per object: greatest rise with batch size |", name
    for (i = 1; i <= columns; i++) {
        t = targets[i]
        most = 0
        for (row = row_of(name ", each of 10"); row < row_of(name ", each of 100000"); row++) {
            rise = mean[row + 1, t] / mean[row, t]
            most = rise > most ? rise : most
        }
        printf " %.3fx (1x %s) |", most, (most <= 1 ? "met" : "**missed**")
    }
    print ""
}

END {
    update = "`qs_update`"
    header("Against float", "Float / qshadow (least goal)")
    ratio(update " against lean", "lean update", update, "5 12 0.5 0.5", 1)
    ratio(update " and 8 float matrices against usual", "usual update",
          update " and float matrices", "50 100 3 3", 1)
    ratio("`qs_cull_sphere` against lean", "lean cull", "`qs_cull_sphere`", "4 10 0.9 0.9", 1)
    ratio("Batch culling per object against lean", "lean batch, each", "`qs_cull_spheres`, each",
          "5 15 1.2 3", 1)
    ratio("Walk with held cascades against lean", "lean update, walking", update ", held, walking",
          "8 25 1.2 1.2", 1)
    ratio("Moving sun, update and 8 float matrices against usual", "usual update",
          "`qs_set_light`, " update " and float matrices", "", 1)

    header("Against itself", "Cost (greatest goal)")
    ratio("Moving sun: `qs_set_light` in updates", "`qs_set_light`, moving", update, "4 4 4 4", -1)
    ratio("Moving sun: with the frame's " update ", in updates", "`qs_set_light` and " update,
          update, "4 4 4 4", -1)
    growth("`qs_cull_spheres`")
    growth("`qs_cull_boxes`")

    for (row = 2; row <= lines; row++) {
        if (!(row in per_object)) {
            header(line[row], "Mean (worst)")
            continue
        }
        printf "| %s |", line[row]
        for (i = 1; i <= columns; i++) {
            typical = amount(row, mean[row, targets[i]])
            longest = amount(row, worst[row, targets[i]])
            printf " %s |", typical == longest ? typical : typical " (" longest ")"
        }
        print ""
    }
}
