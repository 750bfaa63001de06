#!/bin/sh
# headers.sh COMPILER FLAGS HEADER...: each header compiles alone, with either size of enum, and
# beside the near and far macros of <windows.h>.
set -eu
compiler=$1 flags=$2
shift 2
case $compiler in
*++) language='-x c++ -std=c++11' ;;
*) language='-x c -std=c99' ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
count=0
for header in "$@"; do
    count=$((count + 1))
    # Twice, to try its guard. The typedef is there because C forbids an empty file.
    printf '#include "%s"\n' "$(realpath "$header")" "$(realpath "$header")" >"$scratch/$count"
    echo 'typedef int not_empty;' >>"$scratch/$count"
done

# An empty near would pass unseen as a parameter's name, so these expand to a syntax error.
for options in -fno-short-enums '-fshort-enums -Dnear=) -Dfar=)'; do
    # shellcheck disable=SC2086
    $compiler $language -pedantic -Wall -Wextra -Wconversion -Werror -fsyntax-only $options $flags \
        "$scratch"/*
done
