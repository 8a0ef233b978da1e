#!/bin/sh
# How a compiled program starts, gets its input, fails and ends.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# ends_with STATUS COMMAND...: its output is then in the files out and errors.
ends_with() {
    expected=$1
    shift
    status=0
    timeout 60 "$@" >out 2>errors || status=$?
    same "$expected" "$status"
}

test_a_program_starts_itself_with_its_arguments() {
    cat >words.f90 <<'END'
character(20) :: word
do i = 0, command_argument_count()
  call get_command_argument(i, word)
  write (*, '(3a)', advance='no') '[', trim(word), ']'
end do
print '(i0)', number_of_processors()
end
END
    hpfc -Wno-fallback -np 16 words.f90
    unset OMPI_MCA_rmaps_base_oversubscribe
    same '[./a.out][-n][:][][a b]16' "$(timeout 60 ./a.out -n : '' 'a b')"
    export OMPI_MCA_rmaps_base_oversubscribe=1
    same '[./a.out][+]3' "$(on_three_ranks ./a.out +)"
}

test_a_program_that_a_job_runs_starts_itself_too() {
    sum_program inner.f
    printf 'call execute_command_line("./inner")\nend\n' >outer.f90
    hpfc -O0 -np 2 inner.f -o inner
    hpfc -O0 -w -np 2 outer.f90
    same 5050 "$(timeout 60 ./a.out </dev/null)"
}

test_a_large_standard_input_arrives() {
    cat >count.f90 <<'END'
n = 0
do
  read (*, *, end=1) k
  n = n + 1
end do
1 print '(i0,1x,i0)', n, k
end
END
    hpfc -Wno-fallback -np 3 count.f90
    seq 100000 >numbers
    same "100000 100000" "$(timeout 60 ./a.out <numbers)"
    same "100000 100000" "$(seq 100000 | timeout 60 ./a.out)"
    same "100000 100000" "$(HPFC_STDIN=numbers on_three_ranks ./a.out)"
    ends_with 1 env HPFC_STDIN=absent ./a.out
    holds errors "cannot open absent"
}

test_every_ending_has_the_serial_status_one_message_and_flushed_files() {
    cat >ends.f90 <<'END'
character(10) :: how
integer :: a(9)
integer, pointer :: nothing => null()
!HPF$ DISTRIBUTE a(BLOCK)
call get_command_argument(1, how)
open (8, file='log')
write (8, '(a)') trim(how)
a = 1
if (how == 'stop') stop 7
if (how == 'error') error stop 'gave up'
if (how == 'exit') call exit(sum(a))
if (how == 'internal') read (how, *) k
if (how == 'unhandled') read (8, *, err=1) k
if (how == 'crash') nothing = 1
if (how == 'open') open (9, file='no/such/file')
do while (how == 'open')
end do
1 print *, sum(a)
end
END
    hpfc -np 3 -O0 ends.f90
    aborts=$(by_backend 2 134)
    while read -r how status message; do
        ends_with "$status" ./a.out "$how" </dev/null
        same "" "$(cat out)"
        [ "$status" -eq 134 ] || same "$how" "$(cat log)" # flang aborts with its files open
        [ -z "$message" ] || same 1 "$(grep -c "$message" errors)"
    done <<END
stop 7 $(by_backend "STOP 7" "STOP: code 7")
error 1 $(by_backend "ERROR STOP gave up" "ERROR STOP: gave up")
exit 9
internal $aborts $(by_backend "Bad integer" "Bad character")
unhandled 2 End of file
open $aborts $(by_backend "Cannot open file" "No such file")
END
    ends_with 139 ./a.out crash
    same 1 "$(grep -c 'Segmentation fault' errors)"
}

test_the_failure_of_one_rank_ends_the_job() {
    cat >fault.c <<'END'
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int hpfc_rank(void);
int fault(int how)
{
    if (hpfc_rank() != 2)
        return 0;
    fputs("rank 2 gives up\n", stderr);
    if (how == 0)
        exit(5);
    return raise(how);
}
END
    cat >main.f90 <<'END'
interface
  pure integer function fault(how) bind(c)
    integer, value :: how
  end function
end interface
read *, k
open (8, file='log')
write (8, '(i0)') k
k = fault(k)
print *, k
end
END
    hpfc -Wno-fallback -np 3 main.f90 fault.c
    echo 0 | ends_with 5 ./a.out
    same "rank 2 gives up" "$(cat errors)"
    same 0 "$(cat log)"
    echo 11 | ends_with 139 ./a.out
    same 11 "$(cat log)"
    status=0
    echo 9 | timeout 60 ./a.out >out 2>errors || status=$?
    case $status in 0 | 124) fail "a killed rank gave status $status" ;; esac
}

test_the_profile_counts_no_message_for_a_write_and_one_for_a_read() {
    cat >talk.f90 <<'END'
real :: x(5)
read *, n, (x(i), i = 1, n)
print *, (x(i), i = 1, n)
end
END
    hpfc -Wno-fallback -np 2 talk.f90
    echo 2 1.5 2.5 | HPFC_PROFILE=profile.json timeout 60 ./a.out >out
    same '"messages": 0 "collective_messages": 1 "messages": 0 "collective_messages": 0' \
        "$(grep -o '"[a-z_]*messages": [0-9]*' profile.json | paste -s -d ' ')"
}

test_foreign_code_acts_once_and_all_ranks_agree() {
    cat >outside.c <<'END'
#include <stdio.h>
#include <unistd.h>
extern struct { int calls, process; } state_;
void note_(const int *n, int *values)
{
    FILE *log = fopen("log", "a");
    fprintf(log, "note %d\n", *n);
    fclose(log);
    for (int i = 0; i < *n; i++)
        values[i] = getpid();
    state_.calls++;
    state_.process = getpid();
}
int ticket_(void)
{
    static int issued;
    return ++issued;
}
END
    cat >main.f90 <<'END'
integer :: v(5), a(6), ticket
common /state/ ncalls, iprocess
!HPF$ DISTRIBUTE a(BLOCK)
ncalls = 0
v = 0
call relay(3, v)
do while (ticket() < 3)
end do
a = v(4) - iprocess + ncalls + ticket()
print '(i0)', sum(a)
end
subroutine relay(n, v)
integer :: v(5)
call note(n, v(2))
end
END
    hpfc -np 3 -Werror=fallback main.f90 outside.c
    same 30 "$(timeout 60 ./a.out)"
    same "note 3" "$(cat log)"
}

test_foreign_code_that_calls_back_runs_everywhere_and_prints_once() {
    cat >twice.c <<'END'
#include <stdio.h>
void twice_(void (*step)(void))
{
    puts("in C");
    fflush(stdout);
    step();
    step();
}
END
    cat >main.f90 <<'END'
module steps
  integer :: a(6)
!HPF$ DISTRIBUTE a(BLOCK)
contains
  subroutine step()
    a = a + 1
  end subroutine
end module
use steps
a = 0
call twice(step)
print '(i0)', sum(a)
end
END
    hpfc -np 3 main.f90 twice.c 2>messages
    holds messages "foreign code runs on every rank"
    same "in C 12" "$(timeout 60 ./a.out | paste -s -d ' ')"
}

run_tests
