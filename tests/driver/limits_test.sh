#!/bin/sh
# The limits in docs/language.md. At each, the whole compiler works; one step past it, the input is
# refused with its file and line. All of it runs under caps on memory, stack and processor time.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# AddressSanitizer needs terabytes of addresses, and larger frames.
# shellcheck disable=SC3045 # every sh on Linux has these options
if grep -q '^HPFC_SANITIZE:BOOL=ON' "$BUILD/CMakeCache.txt"; then
    ulimit -s 65536
else
    ulimit -s 8192 && ulimit -v 1000000 && ulimit -t 60
fi

# copies COUNT TEXT: in each copy, @ is its number from 1, and # is one less.
copies() {
    awk -v count="$1" -v text="$2" 'BEGIN {
        for (i = 1; i <= count; i++) {
            copy = text; gsub(/@/, i, copy); gsub(/#/, i - 1, copy); printf "%s", copy
        }
    }'
}

# parallel DECLARATIONS STATEMENTS: a program with the statements in a loop over mapped arrays.
parallel() {
    printf 'real a(99), b(99)\n!hpf$ distribute (block) :: a, b\n%s\n' "$1"
    printf 'read *, b, j\ndo i = 2, 99\n%s\nend do\nprint *, a\nend\n' "$2"
}

translates() {
    for language in fortran c; do
        hpfc --emit-source --lang=$language -w "$1" -o translated
        holds translated hpfc_
    done
}

# has_limit LIMIT MOST: the function `program` has the limit when it is called with MOST.
has_limit() {
    program "$2" >most.f90
    translates most.f90
    program $(($2 + 1)) >more.f90
    refuses "than the limit of $1" --emit-source more.f90 -o nothing
    grep -qE '^[a-z0-9]+\.(f90|inc):[0-9]+:[0-9]+: error: .*limit' ../messages || fail "no place"
}

test_parentheses() {
    program() { parallel "" "a(i) = $(copies "$1" 'abs(b(i - 1) + ')1$(copies "$1" ')')"; }
    has_limit 200 199
}

test_array_constructors() {
    program() { parallel "" "print *, $(copies "$1" '[')j$(copies "$1" ']')"; }
    has_limit 200 200
}

test_implied_loops() {
    program() { parallel "" "print *, $(copies "$1" '(')a(i1)$(copies "$1" ', i@ = 1, j)')"; }
    has_limit 200 199
}

test_formats() {
    program() { parallel "1 format $(copies "$1" '(')i9$(copies "$1" ')')" "print 1, i"; }
    has_limit 200 200
}

test_operators() {
    program() { parallel "" "a(i) = $(copies "$1" 'j + ')b(i)"; }
    has_limit 5000 5000
}

test_constructs() {
    program() { parallel "" "$(copies "$1" 'if (b(i) > @) then;')a(i) = 1$(copies "$1" ';end if')"; }
    has_limit 200 198
}

test_branches() {
    program() { parallel "" "if (j < 0) then$(copies "$1" ';else if (j == @) then');a(i) = 1;end if"; }
    has_limit 2000 1998
}

test_loops_of_jumps_have_no_limit() {
    heads=$(copies 9000 '@ j = j + 1\n')
    printf 'j = 0\n%s\n%s\nprint *, j\nend\n' "$heads" "$(copies 9000 'if (j < @) go to @\n' | tac)" >jumps.f90
    translates jumps.f90
}

test_statement_length_on_many_lines() {
    lines=$(yes '&0123456789&' | head -n 99999)
    program() { parallel "" "$(printf "print *, '&\n%s\n&%s'" "$lines" "$(copies "$1" x)")"; }
    has_limit 1000000 1
}

test_arguments() {
    program() { parallel "" "a(i) = max(b(i)$(copies "$1" ', @.0'))"; }
    has_limit 5000 4999
}

test_nested_types() {
    program() {
        types=$(copies "$1" 'type t@; type(t#) x; end type;')
        parallel "type t0; real :: x = 1; end type; $types type(t$1) v" "print *, v"
    }
    has_limit 200 199
}

test_types_that_double() {
    program() {
        types=$(copies "$1" 'type t@; type(t#) x, y; end type;')
        parallel "type t0; real x; end type; $types type(t$1) v, w" "v = w"
    }
    has_limit 100000 15
}

test_statement_functions_that_double() {
    program() { parallel "f0(x) = x$(copies "$1" ';f@(x) = f#(x) + f#(x)')" "a(i) = f$1(b(i))"; }
    has_limit 20000 11
}

test_sizes() {
    program() { parallel "real c(2_8**$1), d(2); equivalence (c(2_8**$1), d)" "a(i) = c(j)"; }
    has_limit '2**56' 54
    parallel "character d, e; equivalence (d(-huge(1_8) - 1:), e)" "" >far.f90
    refuses "error: this subscript is out of bounds" --lang=c far.f90
}

test_nested_includes() {
    program() {
        for depth in $(seq "$1"); do
            echo "include 'f$((depth - 1)).inc'" >"f$depth.inc"
        done
        echo 'a(i) = 1' >f0.inc
        parallel "" "include 'f$1.inc'"
    }
    has_limit 50 49
}

test_includes_that_double() {
    : >f0.inc
    for depth in $(seq 40); do
        copies 2 "include 'f$((depth - 1)).inc'\n" >"f$depth.inc"
    done
    program() { parallel "" "include 'f$1.inc'"; }
    has_limit 100000 15
    program 40 >more.f90
    refuses "than the limit of 100000" --emit-source more.f90
}

test_steps_at_the_ends_of_the_integers() {
    for step in 'huge(k)' '-huge(k) - 1'; do
        parallel "integer(8) k" "do k = 1, 1, $step; a(i) = k; end do" >steps.f90
        translates steps.f90
    done
}

# These are not written out, so they need no limit.
test_short_text_for_huge_values() {
    parallel "real c(2000000000), d(40000, 40000)
        data c /2000000000 * 1.0/, ((d(k, l), k = 1, 40000), l = 1, 40000) /1600000000 * 1.0/
        integer, parameter :: e(*) = [((k + l, k = 1, 40000), l = 1, 40000)]
        character(*), parameter :: long = repeat('ab', 1000000000)
        character(2000000000), parameter :: blank = ''
        integer, parameter :: v0(*) = [1]
        $(copies 30 'integer, parameter :: v@(*) = [v#, v#];')
        f(x) = x * x + x" \
        "a(i) = $(copies 100 'f(')b(i)$(copies 100 ')') + c(j) + d(j, j) + e(j) + v30(j)
        print *, long(j:j), blank(j:j)" >huge.f90
    translates huge.f90
}

run_tests
