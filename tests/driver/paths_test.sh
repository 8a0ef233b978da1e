#!/bin/sh
# Paths with blanks, quotes and other characters that a shell would act on.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

odd=$(printf 'a b\047c\042d\044e;f\\g*') # a b'c"d$e;f\g*

test_sources_outputs_and_search_directories() {
    mkdir "$odd" "$odd/in $odd" "$odd/modules $odd" "$odd/tmp $odd"
    cd "$odd"
    export TMPDIR="$PWD/tmp $odd"
    echo '#define N 100' >"in $odd/size.h"
    echo 'integer :: a(n)' >"in $odd/the array.inc"
    printf '#include "size.h"\nmodule sizes\ninteger, parameter :: n = N\nend\n' >"$odd.F90"
    cat >"main $odd.f90" <<'END'
use sizes
include 'the array.inc'
!HPF$ DISTRIBUTE a(BLOCK)
a = [(i, i = 1, n)]
read *, k
print '(i0)', sum(a) + k
end
END
    echo 1 >"$odd.in"
    hpfc -g -c "$odd.F90" -I "in $odd" -J "modules $odd" -o "$odd.o"
    for language in fortran c; do
        hpfc -g -O0 -np 2 --lang=$language "main $odd.f90" "$odd.o" "-Iin $odd" "-Imodules $odd" -o "$odd"
        same 5051 "$(HPFC_STDIN="$odd.in" HPFC_PROFILE="$odd.json" timeout 60 "./$odd" </dev/null)"
    done
    hpfc explain --profile "$odd.json" "main $odd.f90" "$odd.o" "-Iin $odd" "-Imodules $odd" >report
    holds report "main $odd.f90:6"
}

test_an_installation_checks_and_runs() {
    cmake --install "$BUILD" --prefix "$PWD/first" >/dev/null
    mv first "$odd"
    HPFC="$PWD/$odd/bin/hpfc"
    export TMPDIR="$PWD/tmp $odd"
    mkdir "$TMPDIR" cases "cases/$odd"
    sum_program "cases/$odd.f"
    sum_program "cases/$odd/p.f"
    # shellcheck disable=SC2016 # for make
    printf 'prog: p.f\n\t$(FC) p.f -o prog\n' >"cases/$odd/Makefile"
    same "2 passed, 0 failed" "$(hpfc check -O0 -np 2 cases | tail -n 1)"
    same 5050 "$(hpfc -O0 --lang=c -np 2 --run "cases/$odd.f" </dev/null)"
}

run_tests
