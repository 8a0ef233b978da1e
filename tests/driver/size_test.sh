#!/bin/sh
# The generated code stays in proportion to the source: clones and expansions are bounded.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"
program=$(realpath "$(dirname "$0")/../size/program.sh")

# at_most LIMIT COUNT WHAT
at_most() {
    [ "$2" -le "$1" ] || fail "$2 $3, expected at most $1"
}

# lines_made SHAPE LINES
lines_made() {
    "$program" "$1" "$2" >shape.f90
    hpfc -Werror=fallback --emit-source shape.f90 -o made.f90
    wc -l <made.f90
}

test_twice_the_source_makes_twice_the_code() {
    for shape in routines levels modules-plain common-plain long; do
        small=$(lines_made $shape 260)
        large=$(lines_made $shape 520)
        at_most $((small * 5 / 2)) "$large" "lines for $shape"
    done
}

# Each level passes its arrays on in two orders, so all 720 orders would reach the last.
permuting_program() {
    echo 'program orders
  real, dimension(6,6) :: a, b, c, d, e, f
!hpf$ distribute a(block,*)
!hpf$ distribute b(*,block)
!hpf$ distribute c(cyclic,*)
!hpf$ distribute d(*,cyclic)
!hpf$ distribute e(block,block)
  a = 1; b = 2; c = 3; d = 4; e = 5; f = 6
  call level1(a, b, c, d, e, f)
  print *, a(1,1), b(1,1), c(1,1), d(1,1), e(1,1), f(1,1)
end'
    for level in $(seq "$1"); do
        echo "subroutine level$level(a, b, c, d, e, f)
  real, dimension(6,6) :: a, b, c, d, e, f
  a(1,1) = mod(a(1,1) + 3 * b(1,1), 101.0)"
        [ "$level" -eq "$1" ] || echo "  call level$((level + 1))(b, c, d, e, f, a)
  call level$((level + 1))(b, a, c, d, e, f)"
        echo end
    done
}

test_a_procedure_has_at_most_64_versions() {
    permuting_program 20 >orders.f90
    hpfc --emit-source orders.f90 -o made.f90 2>warnings
    same 64 "$(grep -c '^subroutine hpfc_level20_mapped' made.f90)"
    holds warnings 'level20 has versions for 64 other layouts'
}

test_calls_past_the_limit_run_right() {
    permuting_program 9 >orders.f90
    hpfc --emit-source orders.f90 -o made.f90 2>warnings
    holds warnings 'which is the limit'
    hpfc check -np 3 -O0 orders.f90 >log || fail "$(cat log)"
}

test_a_replaced_procedure_is_left_out() {
    "$program" routines 40 >one.f90
    hpfc --emit-source one.f90 -o made.f90
    holds made.f90 'subroutine hpfc_work1_mapped'
    same 0 "$(grep -c 'subroutine work1' made.f90)"
}

test_a_replaced_procedure_stays_for_foreign_callers() {
    cat >twice.f90 <<'END'
program main
  integer :: a(4)
!hpf$ distribute a(block)
  a = 1
  call twice(a)
  print '(i0)', sum(a)
  call from_c()
end
subroutine twice(a)
  integer :: a(4)
  a = 2 * a
end
END
    cat >caller.c <<'END'
#include <stdio.h>
void twice_(int *);
void from_c_(void) { int a[4] = {21}; twice_(a); printf("%d\n", a[0]); }
END
    hpfc -O0 twice.f90 caller.c
    same '42 8' "$(on_three_ranks ./a.out | sort | xargs)"
}

# Written out, f5 would hold 3**32 references to x.
test_nested_statement_functions_stay_calls() {
    {
        echo 'program nested
  real :: a(8)
!hpf$ distribute a(block)
  f0(x) = x - x * x'
        for level in 1 2 3 4 5; do
            echo "  f$level(x) = f$((level - 1))(f$((level - 1))(x))"
        done
        echo '  do i = 1, 8
    a(i) = f5(0.1 * i) + f1(0.1 * i)
  end do
  print *, a
end'
    } >nested.f90
    hpfc --emit-source nested.f90 -o made.f90 2>warnings
    at_most 10000 "$(wc -c <made.f90)" bytes
    hpfc check -np 3 -O0 nested.f90 >log || fail "$(cat log)"
}

run_tests
