#!/bin/sh
# --lang=c: the source stands alone and is free of warnings, and it links with gfortran's code.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

project=$(cd "$(dirname "$0")/../.." && pwd)

test_the_c_has_no_warnings() {
    for program in "$project"/tests/programs/c/*.f90 "$project"/tests/programs/language/*s.f \
        "$project"/bench/*/sor.f90 "$project"/tests/programs/dataparallel/reducers.f90; do
        if [ "$(by_backend gfortran flang)" = flang ] && grep -q '! test: gfortran' "$program"; then
            continue
        fi
        hpfc -w --lang=c --emit-source "$program" -o program.c
        for compiler in gcc clang; do
            $compiler -std=c11 -Wall -Wextra -Werror -fsyntax-only -I "$project/include" program.c
        done
    done
}

test_links_with_a_fortran_library() {
    cat >library.f90 <<'END'
character(6) function label(prefix, v, f)
  character(*) :: prefix
  complex, external :: f
  integer :: v(2), calls
  common /counts/ calls
  calls = calls + 1
  write (label, '(a,i2)') prefix, nint(aimag(f(real(v(2)))))
end
subroutine scale(a, by)
  real :: a(:, :)
  real, optional :: by
  a = a * size(a, 2)
  if (present(by)) a = a * by
end
END
    cat >main.f90 <<'END'
interface
  subroutine scale(a, by)
    real :: a(:, :)
    real, optional :: by
  end
end interface
character(6), external :: label
complex, external :: turned
integer :: v(4) = [1, 2, 3, 4], calls
real :: a(2, 3) = 1
character(6) :: text
common /counts/ calls
calls = 10
text = label('v =', v(::2), turned)
call scale(a(2:2, ::2))
call scale(a, 10.0)
print '(a,i3,6f4.0)', text, calls, a
end
complex function turned(x)
  turned = cmplx(0, 2 * x)
end
END
    "$BACKEND" -c library.f90
    "$(by_backend true refuses)" "passing one of flang's descriptors" --lang=c main.f90 library.o
    needs gfortran "for the layout of descriptors"
    hpfc -w --lang=c main.f90 library.o
    same "v = 6  11 30. 60. 30. 30. 30. 60." "$(on_three_ranks ./a.out)"
}

test_an_error_that_is_not_handled_ends_the_program() {
    printf 'print "(a)", "before"\nread *, i\nprint *, i\nend\n' >p.f90
    hpfc -w --lang=c p.f90
    status=0
    on_three_ranks ./a.out >output 2>errors || status=$?
    same 2 "$status"
    same before "$(head -n 1 output)"
    holds errors "p.f90:2"
    holds errors "End of file"
}

test_text_stays_text() {
    cat >'a*.f90' <<'END'
integer :: int, main, hpfc_rank, sqrt_
int = 1; main = 2; hpfc_rank = 3; sqrt_ = 4
print '(a,4i2)', '"\??/*/%d', int, main, hpfc_rank, sqrt_
end
END
    hpfc -w --lang=c 'a*.f90'
    same '"\??/*/%d 1 2 3 4' "$(./a.out)"
}

test_what_has_no_form_in_c_is_refused() {
    printf 'character(2, kind=4) :: wide\nwide = 4_"ab"\nend\n' >wide.f90
    refuses "wide.f90:1:25: error: a string of wide characters is not supported" --lang=c wide.f90
    cat >result.f90 <<'END'
interface
  function pair()
    real :: pair(2)
  end
end interface
print *, pair()
end
END
    refuses "passing a result of this shape" --lang=c --emit-source result.f90 -o result.c
    printf 'namelist /g/ i\nwrite (*, g)\nend\n' >group.f90
    "$(by_backend true refuses)" "namelist output by flang's library" --lang=c group.f90
    sum_program total.f
    refuses "'-fconvert=swap' is not supported" --lang=c -fconvert=swap total.f
}

run_tests
