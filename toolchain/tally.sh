#!/bin/sh
# tally.sh LOG...: sums the logs of run-test.sh. A missing or unfinished log is a failure.
set -u
passed=0 failed=0
for log in "$@"; do
    read -r word good bad <<END
$(tail -n 1 "$log" 2>/dev/null)
END
    if [ "$word" != tally ]; then
        echo "did not build or finish: ${log%.log}"
        good=0 bad=1
    elif [ "$bad" -gt 0 ]; then
        echo "failed: $log"
    fi
    passed=$((passed + good)) failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
