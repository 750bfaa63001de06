#!/bin/sh
# eva.sh ENTRY CPP-FLAGS [EVA-OPTION...]
# Analyses one entry point of eva.c for a 32-bit core. Fails unless the analysis reaches every
# statement of the functions it enters and its warnings are exactly ENTRY's lines in unproved.txt.
set -eu
here=$(dirname "$0")
entry=$1
flags=$2
shift 2

log=$(frama-c -machdep gcc_x86_32 -c11 -cpp-extra-args="$flags" -warn-special-float none \
    "$here/eva.c" -main "$entry" -eva -eva-no-show-progress -eva-no-print -eva-no-results \
    -eva-min-loop-unroll 4 -eva-auto-loop-unroll 1024 "$@" 2>&1) || { echo "$log"; exit 1; }

# One line for each warning, with its file but no line number, which edits would move.
found=$(echo "$log" | awk '/^\[/ { printf "\n" } { printf "%s ", $0 }' | tr -s ' ' |
    sed -n 's/^\[[^]]*\] \(.*\)Warning: \(.*\) $/\1\2/p' |
    sed 's/^\([^:]*\):[0-9]*:/\1:/; s/ (tmp.*//' | sort)
listed=$(sed -n "s/^$entry //p" "$here/unproved.txt" | sort)

if [ "$found" != "$listed" ] || ! echo "$log" | grep -q 'statements reached.* 100% coverage'; then
    printf '%s\nFAIL eva %s. Warnings:\n%s\nunproved.txt has:\n%s\n' "$log" "$entry" "$found" "$listed"
    exit 1
fi
echo "ok   eva $entry: $(echo "$listed" | grep -c .) listed as unproved"
