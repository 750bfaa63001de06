#!/bin/sh
# run-test.sh LOG SECONDS COMMAND: runs a shell command into LOG, whose last line becomes
# "tally PASSED FAILED". CMocka's tests count one each; any other command is one check.
set -u
log=$1 seconds=$2 command=$3

mkdir -p "$(dirname "$log")"
echo "\$ $command" >"$log"
timeout --kill-after=5 "$seconds" sh -c "$command" </dev/null >>"$log" 2>&1
status=$?

started=$(grep -ac '^\[ RUN      \]' "$log")
passed=$(grep -ac '^\[       OK \]' "$log")
failed=$((started - passed))
if [ "$status" -ne 0 ]; then
    [ "$failed" -gt 0 ] || failed=1
    [ "$status" -ne 124 ] || echo "timed out after $seconds s" >>"$log"
    echo "exit status $status" >>"$log"
elif [ "$started" -eq 0 ]; then
    passed=1
fi
printf '\ntally %d %d\n' "$passed" "$failed" >>"$log"

if [ "$failed" -eq 0 ]; then
    echo "ok   ${log%.log} ($passed)"
else
    printf 'FAIL %s\n%s\n' "${log%.log}" "$(sed '$d' "$log" | tail -n 200)"
    exit 1
fi
