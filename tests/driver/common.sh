# shellcheck shell=sh
# What the driver's tests share. Each test file defines functions named test_..., and ends with
# run_tests. HPFC is the compiler under test, BUILD its build tree, and BACKEND and MPIEXEC the tools
# that it was configured with.
set -eu

SKIPPED=77

hpfc() {
    "$HPFC" "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# by_backend TEXT TEXT: prints the first for gfortran, the second for flang.
by_backend() {
    if "$BACKEND" --version | grep -q 'GNU Fortran'; then echo "$1"; else echo "$2"; fi
}

# needs gfortran|mpich REASON: the rest of the test is about that tool alone.
needs() {
    case $1 in
    gfortran) "$(by_backend true false)" ;;
    mpich) "$MPIEXEC" --version | grep -q HYDRA ;;
    esac && return
    echo "needs $*"
    exit $SKIPPED
}

# isolate KIND...: starts this file again as root of such namespaces of its own, which end with it.
isolate() {
    [ -z "${IS_ISOLATED-}" ] || return 0
    unshare --map-root-user "$@" true || exit $SKIPPED
    IS_ISOLATED=1 exec unshare --map-root-user "$@" sh "$0"
}

# same EXPECTED ACTUAL: the two texts are equal.
same() {
    [ "$1" = "$2" ] || fail "got '$2', expected '$1'"
}

# holds FILE TEXT: the file contains the text.
holds() {
    grep -qF -- "$2" "$1" || fail "no '$2' in $1: $(head -n 20 "$1")"
}

# refuses TEXT ARGUMENT...: hpfc exits with status 1, says the text, and leaves no file.
refuses() {
    text=$1
    shift
    before=$(ls -A)
    status=0
    hpfc "$@" >../messages 2>&1 || status=$?
    same 1 "$status"
    holds ../messages "$text"
    same "$before" "$(ls -A)"
}

on_three_ranks() {
    timeout -k 5 60 "$MPIEXEC" -n 3 "$@" </dev/null
}

# sum_program FILE: writes a parallel program that prints 5050.
sum_program() {
    cat >"$1" <<'END'
      program total
      integer a(100), i
!HPF$ DISTRIBUTE a(BLOCK)
      do i = 1, 100
        a(i) = i
      end do
      print '(i0)', sum(a)
      end
END
}

# Each test runs in an empty directory, and must leave no temporary file. ONLY selects tests by name.
run_tests() {
    root=$(mktemp -d)
    trap 'rm -rf "$root"' EXIT
    failures=0
    tests=$(sed -n 's/^\(test_[a-z0-9_]*\)() {$/\1/p' "$0" | grep -e "${ONLY-}")
    for name in $tests; do
        mkdir -p "$root/$name/work" "$root/$name/tmp"
        export TMPDIR="$root/$name/tmp"
        set +e
        (
            set -e
            cd "$root/$name/work"
            "$name"
            same "" "$(ls -A "$TMPDIR")"
        )
        status=$?
        set -e
        if [ "$status" -eq 0 ]; then
            echo "ok   $name"
        elif [ "$status" -eq $SKIPPED ]; then
            echo "skip $name"
        else
            echo "FAIL $name"
            failures=$((failures + 1))
        fi
    done
    [ -n "$tests" ] && [ "$failures" -eq 0 ]
}
