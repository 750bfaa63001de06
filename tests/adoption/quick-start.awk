# Prints the first C block of a Markdown file, which must have 1 to 30 lines.
inside && /^```/ { exit }
inside { print; lines++ }
/^```c$/ { inside = 1 }
END {
    if (lines < 1 || lines > 30) {
        print FILENAME ": the quick start has " lines + 0 " lines, not 1 to 30" >"/dev/stderr"
        exit 1
    }
}
