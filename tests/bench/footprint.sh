#!/bin/sh
# footprint.sh DIR PREFIX: Markdown tables from the Cortex-M0 images and stack bounds in DIR.
set -eu
dir=$1 prefix=$2

flash() { "${prefix}size" "$dir/$1" | awk 'NR == 2 { print $1 + $2 }'; }
ram() { "${prefix}size" -A "$dir/$1" | awk '/^\.t?(data|bss)/ { sum += $2 } END { print sum }'; }

# row LABEL BYTES [GOAL]
row() {
    [ "$2" -ge 0 ]
    goal=
    if [ $# -gt 2 ]; then
        [ "$2" -le "$3" ] && goal="$3 met" || goal="$3 **missed**"
    fi
    echo "| $1 | $2 | $goal |"
}

# "bytes name bytes-with-a-coarse-format" for each public call, deepest first.
public=$(awk 'FILENAME ~ /\.h$/ {
        if (/^[a-z]/ && match($0, /qs_[a-z0-9_]+\(/)) declared[substr($0, RSTART, RLENGTH - 1)] = 1
        next
    }
    FILENAME ~ /1\.tsv$/ { coarse[$1] = $2; next }
    $1 in declared { print $2, $1, coarse[$1] }' include/qshadow/*.h "$dir/stack-1.tsv" \
    "$dir/stack-0.tsv" | LC_ALL=C sort -k1,1nr -k3,3nr -k2,2)

# stack LABEL GOAL GREP_ARGUMENTS...
stack() {
    label=$1 most=$2
    shift 2
    deepest=$(echo "$public" | cut -d ' ' -f 1,2 | grep -E "$@" | head -n 1)
    row "Stack: $label (\`${deepest#* }\`)" "${deepest% *}" "$most"
}

settings='qs_(init|configure|set_zoom)$'
frame='qs_(set_light|update|(caster|sample)_matrix_f32|raster_bias_f32|cull_.*)$'

printf '\n### Footprint on Cortex-M0\n\n| | Bytes | Greatest goal |\n|---|--:|--:|\n'
row 'Flash: default config, init, light, update, both float matrices, raster bias, sphere culling' \
    "$(flash core.elf)" 8192
row 'Flash: the two rules alone' "$(flash rules.elf)" 1536
row 'Flash: every call and backend' "$(flash all.elf)"
row 'Flash: the usual float update alone' "$(flash usual.elf)"
row 'Flash: lean float init, update and sphere culling' "$(flash lean.elf)"
row 'Static RAM, every call' "$(ram all.elf)" 0
row "\`sizeof(qs_shadow)\`" "$(ram state.o)" 1536
stack 'light, update, float matrices, raster bias, culling' 256 "$frame"
stack 'init, configure, zoom' 1536 "$settings"
stack 'every other call' 256 -v -e "$frame" -e "$settings"

printf '\n### Stack on Cortex-M0\n\n| Bytes | With fixed-point or short-float matrices | Calls |\n'
echo '|--:|--:|---|'
echo "$public" | awk '{ cells = "| " $1 " | " $3 " | " }
    { printf "%s`%s`", cells == last ? ", " : end cells, $2; last = cells; end = " |\n" }
    END { printf "%s", end }'
