#!/bin/sh
# hpfc check must pass what is right, and catch each way of being wrong.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# check_fails ARGUMENT...: hpfc check exits with status 1. Its output is left in ../report.
check_fails() {
    status=0
    hpfc check "$@" >../report 2>&1 || status=$?
    same 1 "$status"
}

test_a_program_that_lacks_its_input_does_not_pass() {
    printf 'read *, n\nprint *, n\nend\n' >p.f90
    check_fails -np 2 p.f90
    holds ../report "put its standard input in NAME.in"
}

test_passes_with_input_and_files_in_a_fresh_directory() {
    cat >p.f90 <<'END'
read *, i
open (10, file='table', status='old')
read (10, *) j
close (10, status='delete')
print *, i + j
stop 3
end
END
    echo 1 >p.in
    echo 2 >table
    sum_program q.f
    hpfc check . -np 1,2 -j 2 >../report
    same "2 passed, 0 failed" "$(tail -n 1 ../report)"
    same 2 "$(cat table)"
}

test_shows_the_first_differing_line_and_writes_junit() {
    printf 'print "(a)", "same"\nprint "(a,i0)", "<&>", number_of_processors()\nend\n' >p.f90
    check_fails p.f90 -np 1,2 --junit out.xml
    holds ../report "on 2 ranks, line 2 is '<&>2', expected '<&>1'"
    holds ../report "0 passed, 1 failed"
    holds out.xml 'failures="1"'
    holds out.xml '&#60;&#38;&#62;2'
}

test_compares_exit_statuses() {
    printf 'if (number_of_processors() > 1) stop 4\nend\n' >p.f90
    check_fails p.f90 -np 2
    holds ../report "exit status 4, expected 0"
}

test_expected_output_replaces_the_serial_run() {
    printf '! test: status 2\nprint "(i0)", number_of_processors()\nstop 2\nend\n' >p.f90
    echo 2 >p.out
    hpfc check p.f90 -np 2 >../report
    check_fails p.f90 -np 1
}

test_time_limit_ends_the_whole_job() {
    cat >p.f90 <<END
open (10, file='$PWD/pid')
write (10, '(i0)') getpid()
close (10)
call sleep(600)
end
END
    touch p.out
    check_fails p.f90 -np 2 --timeout 3
    holds ../report "no answer in 3 s"
    timeout 60 tail --pid "$(cat pid)" -f /dev/null
}

test_comments_steer_the_check() {
    printf '! test: error 2 label\ngoto 10\nend\n' >refused.f90
    printf '! test: fallback\n! test: options -cpp -DN=3 -Ih\ninclude "i"\nprint *, N\nend\n' >serial.f90
    mkdir h
    echo 'implicit none' >h/i
    hpfc check . -np 2 -Werror=fallback >../report
    sed -i 's/error 2/error 3/' refused.f90
    sed -i '/fallback/d' serial.f90
    printf '! test: error 2 anything\nend\n' >accepted.f90
    printf '! test: falback\nend\n' >misspelt.f90
    check_fails . -np 2 -Werror=fallback
    holds ../report "no message at line 3"
    holds ../report "cannot understand the comment"
    holds ../report "0 passed, 4 failed"
}

test_bad_command_lines() {
    refuses "no programs" check .
    refuses "neither a Fortran file nor a folder" check absent
    sum_program p.f
    refuses "positive number" check p.f -np 1,x
    refuses "unknown option" check p.f --bogus
}

run_tests
