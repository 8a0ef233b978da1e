#!/bin/sh
# caught.sh OBJECT FUNCTION TRIES: links a faulty FUNCTION into a few cases that pass without it.
# The comparison must fail, and name one case. With more TRIES than one, that must have shrunk.
set -eu

root=$(cd "$(dirname "$0")/../../.." && pwd)
kept=$(mktemp -d)
trap 'rm -rf "$kept"' EXIT
if "$root/scripts/compare-generated" -o "$kept" -t "$3" 1 12 "$1" "-Wl,--wrap=$2"; then
    echo "the fault went unnoticed" >&2
    exit 1
fi
number=$(sed -n 's/^FAIL: case \([0-9]*\) gives a wrong answer.*/\1/p' "$kept/1/repeat")
[ -n "$number" ]
whole=$("$BUILD/tests/generator/generate" "$number" 1 | wc -l)
[ "$3" -eq 1 ] || [ "$(wc -l <"$kept/1/cases.f90")" -lt "$whole" ]
