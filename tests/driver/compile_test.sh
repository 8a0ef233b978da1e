#!/bin/sh
# One command from source to program: options, errors and interruptions.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

test_program_starts_itself() {
    cat >p.f90 <<'END'
print '(i0)', number_of_processors()
end
END
    hpfc -w p.f90 -np 4
    same 4 "$(./a.out </dev/null)"
    same 3 "$(on_three_ranks ./a.out)"
    hpfc --serial p.f90 -np 4
    same 1 "$(./a.out)"
}

test_run_passes_arguments_and_status_and_keeps_nothing() {
    cat >p.f90 <<'END'
character(20) word
call get_command_argument(1, word)
print '(a)', trim(word)
stop 7
end
END
    status=0
    output=$(hpfc -w --run -np 2 p.f90 -- 'a b' </dev/null 2>/dev/null) || status=$?
    same "7 a b p.f90" "$status $output $(ls -A)"
}

test_emitted_source_builds_by_hand() {
    sum_program p.f
    hpfc --emit-source p.f -o spmd.f90
    same "$(cat spmd.f90)" "$(hpfc --emit-source p.f)"
    hpfc --emit-source p.f -o spmd.c 2>warning
    holds warning "lang=c asks for C"
    needs gfortran "to match MPI's wrapper"
    mpifort -std=legacy -ffree-line-length-none -w -I "$BUILD/lib/hpfc" spmd.f90 \
        -L "$BUILD/lib/hpfc" -lhpfc_runtime
    same 5050 "$(on_three_ranks ./a.out)"
}

test_explain_names_the_loop() {
    sum_program p.f
    hpfc explain p.f -np 4 >report
    holds report p.f:4
}

test_strict_options_do_not_reach_generated_code() {
    sum_program p.f90
    hpfc -std=f95 -pedantic-errors -Wall -Wextra -Werror -fimplicit-none -ffixed-form -O2 -g \
        -fmax-identifier-length=31 -ffree-line-length-40 -fcheck=all p.f90 2>messages
    same 5050 "$(on_three_ranks ./a.out)"
    same "$(by_backend "" "hpfc: warning: '-fcheck=all' has no effect, because flang lacks it")" \
        "$(cat messages)"
}

test_options_change_what_source_means() {
    printf '      x = 1.0%70s\n      print "(i0,1x,f3.1)", kind(x), x\n      end\n' '+ 1' >p.f
    same "4 1.0" "$(hpfc -w --run p.f)"
    same "8 2.0" "$(hpfc -w --run -ffixed-line-length-none -fdefault-real-8 p.f)"
    refuses p.f:1: -fimplicit-none p.f
}

test_optimization_defaults() {
    sum_program p.f
    hpfc -v p.f 2>log
    holds log " -O3 "
    hpfc -v -O2 p.f 2>log
    holds log "$(by_backend " -O2 -ftree-vectorize " " -O2 ")"
    hpfc -v --strict-fp -Ofast p.f 2>log
    holds log -ffp-contract=off
    same 0 "$(grep -c fast-math log)"
}

test_fallback_warning_options() {
    printf 'print *, 1\nend\n' >p.f90
    refuses error: -Werror=fallback p.f90
    hpfc p.f90 2>messages
    holds messages warning:
    same "" "$(hpfc -Wno-fallback p.f90 2>&1)"
}

test_preprocessor() {
    mkdir headers
    echo '#define TWO 2' >headers/two.h
    printf '#include "two.h"\nprint "(i0)", TWO * N\nend\n' >p.F90
    same 42 "$(hpfc -w --run -Iheaders -DN=21 p.F90)"
    cp p.F90 q.f90
    hpfc -cpp -E -I headers -D N=4 q.f90 -o q-pp.f90
    same 8 "$(hpfc -w --run -cpp -fpreprocessed q-pp.f90)"
    refuses p.F90:2: -Iheaders -DN=, p.F90
    refuses two.h p.F90
}

test_output_never_overwrites_an_input() {
    echo 'integer i' >i.inc
    printf 'include "i.inc"\nend\n' >p.f90
    ln -s p.f90 link
    refuses "would overwrite" p.f90 -o ./p.f90
    refuses "would overwrite" --emit-source p.f90 -o link
    refuses "would overwrite" p.f90 -o i.inc
    refuses "would overwrite" -c p.f90 -o i.inc
    same "integer i" "$(cat i.inc)"
}

test_a_newcomers_mistakes_get_advice() {
    sum_program p.f
    refuses "did you mean '--lang=fortran|c'?" p.f --lang c
    refuses "did you mean '-np N'?" p.f --np=4
    refuses "'hpfc check' takes '--junit FILE'" p.f --junit
    refuses "the first word may be 'explain' or 'check'" -np 4 explain p.f
    printf 'subroutine part\nend\n' >part.f90
    refuses "-c compiles a part" part.f90
    cp part.f90 free.f
    refuses "free form needs the suffix .f90" free.f
    # shellcheck disable=SC2016 # the dollars are text
    sed -i 's/^!HPF\$/!$HPF/' p.f
    hpfc -fsyntax-only p.f 2>messages
    holds messages 'p.f:3:1: warning: this is a comment; a directive starts with !HPF$'
}

test_bad_command_lines() {
    sum_program p.f
    refuses "no input files"
    refuses "cannot read 'absent.f'" absent.f
    refuses "unknown option '--bogus'" --bogus p.f
    refuses "needs a value" p.f -o
    refuses "rank count" -np 0 p.f
    refuses "--lang" --lang=cobol p.f
    refuses "nanoseconds" --latency=0 p.f
    refuses "not supported" -freal-4-real-8 p.f
    refuses "cannot write 'absent/p'" p.f -o absent/p
    refuses -fbogus -fbogus p.f
}

test_back_end_errors_name_the_users_line() {
    printf 'integer i\n\n  i = ishft(1, 99)\nprint *, i\nend\n' >p.f90
    refuses "p.f90:3:3: error: " p.f90
    same 0 "$(grep -c hpfc-generated ../messages)"
    needs gfortran "to refuse a constant that overflows"
    printf 'integer(1) i\n\n  i = 100000\nprint *, i\nend\n' >p.f90
    refuses "p.f90:3:" p.f90
    holds ../messages "error: "
    holds ../messages "  i = 100000"
}

test_run_time_errors_and_debug_information_name_the_users_line() {
    needs gfortran "for -fcheck=bounds"
    printf 'integer a(3)\nread *, i\n\na(i) = 1\nprint *, a\nend\n' >p.f90
    hpfc -w -g -O0 -fcheck=bounds p.f90
    if echo 4 | ./a.out 2>messages; then fail "the subscript was accepted"; fi
    holds messages "At line 4 of file p.f90"
    readelf --debug-dump=decodedline a.out | grep -q '^p.f90  *4 '
    readelf --debug-dump=info a.out | grep comp_dir >directories
    holds directories "$PWD"
}

test_installation_can_move() {
    cmake --install "$BUILD" --prefix "$PWD/first" >/dev/null
    mv first "second place"
    ln -s "second place/bin/hpfc" link
    sum_program p.f
    same 5050 "$(./link --run -np 3 p.f </dev/null)"
    rm "second place/lib/hpfc/libhpfc_runtime.a"
    HPFC=./link
    refuses "runtime library" p.f
}

run_tests
