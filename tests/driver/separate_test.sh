#!/bin/sh
# Separate compilation: objects, .mod files, libraries and build systems.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# Three files that print 5050: constants, a module that uses them, and a main program.
write_project() {
    cat >sizes.f90 <<'END'
module sizes
  integer, parameter :: n = 100
end module
END
    cat >work.f90 <<'END'
module work
  use sizes
contains
  subroutine fill(a)
    integer :: a(n), i
    do i = 1, n
      a(i) = i
    end do
  end subroutine
end module
END
    cat >main.f90 <<'END'
use work
integer :: a(n)
!HPF$ DISTRIBUTE a(BLOCK)
call fill(a)
print '(i0)', sum(a)
end
END
}

test_layouts_flow_into_a_library_whose_sources_are_gone() {
    write_project
    hpfc -c sizes.f90 work.f90 main.f90
    ar rcs libwork.a sizes.o work.o
    rm ./*.f90 ./*.mod sizes.o work.o
    hpfc -Werror=fallback main.o -L. -lwork
    same 5050 "$(on_three_ranks ./a.out)"
    hpfc explain main.o libwork.a >report
    holds report work.f90:6
}

test_sources_and_objects_mix_and_constants_need_no_object() {
    write_project
    mkdir low high
    hpfc -c -J low sizes.f90
    hpfc -c -Jhigh -Ilow work.f90
    hpfc -Ihigh main.f90 work.o
    same 5050 "$(on_three_ranks ./a.out)"
}

test_unchanged_module_keeps_its_time() {
    write_project
    hpfc -c sizes.f90
    touch -d 2001-01-01 sizes.mod
    hpfc -c sizes.f90
    same 2001 "$(date -r sizes.mod +%Y)"
    sed -i s/100/10/ sizes.f90
    hpfc -c sizes.f90 work.f90
    same 55 "$(hpfc --run main.f90 work.o sizes.o)"
}

test_stale_module_does_not_beat_its_source() {
    write_project
    "$BACKEND" -c sizes.f90
    sed -i s/100/10/ sizes.f90
    same 55 "$(hpfc --run main.f90 work.f90 sizes.f90)"
}

test_foreign_module_is_refused() {
    write_project
    "$BACKEND" -c sizes.f90
    refuses "was not compiled by hpfc" -c work.f90
    holds ../messages work.f90:2:
}

test_other_format_version_is_refused() {
    sum_program p.f
    hpfc -c p.f
    LC_ALL=C sed -i 's/hpfc-capsule 1/hpfc-capsule 0/' p.o
    refuses "another version" p.o
}

test_options_of_each_file_reach_the_link() {
    printf 'subroutine s\n  print "(i0)", number_of_processors()\nend\n' >free.f
    printf '      call s\n      end\n' >main.f
    hpfc -c -ffree-form -O1 -ffast-math -fPIC free.f
    hpfc -c -O2 -np 2 main.f
    hpfc -v main.o free.o 2>log
    same 2 "$(./a.out </dev/null)"
    holds log " -O2 "
    holds log -fPIC
    same 0 "$(grep -c fast-math log)"
    hpfc -c -ffree-form -fdefault-real-8 free.f
    refuses "different -fdefault" main.o free.o
}

test_foreign_code_runs_once() {
    printf '#include <stdio.h>\nvoid from_c_(void) { fputs(WORD, stderr); }\n' >c.c
    printf 'subroutine from_f\n  write (0, "(a)") "f"\nend\n' >f.f90
    printf 'call from_c\ncall from_f\nend\n' >main.f90
    "$BACKEND" -c f.f90
    hpfc -w '-DWORD="c"' main.f90 c.c f.o
    same cf "$(on_three_ranks ./a.out 2>&1)"
}

test_foreign_code_shares_common_even_with_a_map_file() {
    printf 'extern int c_;\nvoid set_(void) { c_ = 7; }\n' >c.c
    printf 'common /c/ k\nk = 0\ncall set\nif (k /= 7) error stop\nprint "(i0)", k\nend\n' >main.f90
    hpfc -w --emit-source main.f90 c.c >plain
    hpfc -w --emit-source main.f90 c.c -Wl,-Map=map >mapped
    cmp plain mapped
    hpfc -w main.f90 c.c -Wl,-Map=map
    same 7 "$(on_three_ranks ./a.out)"
}

test_common_of_several_objects_is_not_foreign() {
    printf 'integer a(9)\ncommon /c/ a\n!HPF$ DISTRIBUTE a(BLOCK)\n' >c.h
    printf 'subroutine set\ninclude "c.h"\na = 2\nend\n' >set.f90
    printf 'include "c.h"\ncall set\nprint "(i0)", sum(a)\nend\n' >main.f90
    hpfc -c main.f90 set.f90
    hpfc -Werror=fallback main.o set.o
    same 18 "$(on_three_ranks ./a.out)"
}

test_arrays_too_large_for_a_serial_link() {
    printf 'real a(30000, 30000)\ncommon /c/ a\ncommon /d/ n\n!HPF$ DISTRIBUTE a(*, BLOCK)\n' >c.h
    printf 'subroutine set\ninclude "c.h"\nn = 3\na(:n, :n) = 2\nend\n' >set.f90
    printf 'include "c.h"\ncall set\nprint "(f0.1)", sum(a(:n, :n))\nend\n' >main.f90
    hpfc -c main.f90 set.f90
    hpfc main.o set.o
    same 18.0 "$(on_three_ranks ./a.out)"
}

test_cache_serves_only_an_unchanged_program() {
    export HPFC_CACHE_DIR=cache
    sum_program p.f
    hpfc -march=native p.f
    hpfc -march=native -v p.f 2>log
    same "0 5050" "$(grep -c -- '-c hpfc-generated' log) $(./a.out </dev/null)"
    hpfc -v p.f 2>log
    holds log '-c hpfc-generated'
    sed -i s/100/10/ p.f
    same 55 "$(hpfc --run p.f </dev/null)"
}

test_lapack() {
    cat >p.f90 <<'END'
double precision :: a(2, 2) = reshape([2, 0, 0, 4], [2, 2]), b(2) = [6, 8]
integer :: pivots(2), info
call dgesv(2, 1, a, 2, pivots, b, 2, info)
print '(2f4.1)', b
end
END
    hpfc -w p.f90 -llapack
    same " 3.0 2.0" "$(on_three_ranks ./a.out)"
}

test_c_main_and_shared_library_need_serial() {
    printf 'void s_(void);\nint main(void) { s_(); }\n' >main.c
    printf 'subroutine s\n  print "(a)", "hello"\nend\n' >s.f90
    hpfc -c -fPIC main.c s.f90
    refuses "no Fortran main program" main.o s.o
    refuses "shared library" -shared s.o -o libs.so
    hpfc --serial -shared s.o -o libs.so
    hpfc --serial main.o ./libs.so
    same hello "$(./a.out)"
}

test_errors_leave_no_object_or_module() {
    printf 'module m\n  integer :: i =\nend module\n' >bad.f90
    refuses bad.f90:2: -c bad.f90
    printf 'call absent\nend\n' >p.f90
    refuses absent_ p.f90
}

test_rules_for_make() {
    write_project
    touch "a b.h" c.inc
    printf '#include "a b.h"\nmodule p\nuse sizes\ninclude "c.inc"\nend\n' >p.F90
    hpfc -fsyntax-only sizes.f90
    hpfc -c -MD p.F90
    for word in 'p.mod p.o: p.F90' 'a\ b.h' c.inc sizes.mod; do
        holds p.d "$word"
    done
    same "$(cat p.d)" "$(hpfc -M p.F90)"
}

build_with_cmake() {
    write_project
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(sum Fortran)
add_library(work STATIC work.f90 sizes.f90)
add_executable(main main.f90)
target_link_libraries(main work)
END
    cmake -S . -B out -G "$1" "-DCMAKE_Fortran_COMPILER=$HPFC" >log
    cmake --build out --parallel 2 >log
    same 5050 "$(on_three_ranks out/main)"
}

test_cmake_with_make() {
    build_with_cmake "Unix Makefiles"
}

test_cmake_with_ninja() {
    build_with_cmake Ninja
}

run_tests
