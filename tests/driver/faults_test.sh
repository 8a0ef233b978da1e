#!/bin/sh
# Signals, exhausted memory, and missing files and tools. Each ends the job by itself, with a failure
# and one message, and leaves no process, no temporary file and no damaged output.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/driver/faults.sh
. "$(dirname "$0")/faults.sh"

# p.f90 makes the file ../started once all ranks compute, and never ends.
endless_program() {
    cat >p.f90 <<END
real :: a(100)
!HPF\$ DISTRIBUTE a(BLOCK)
a = 1
open (10, file='$PWD/../started')
write (10, *) sum(a)
close (10)
do while (sum(a) > 0)
  a = cshift(a, 1)
end do
end
END
}

start_and_await() {
    rm -f ../started
    start "$@"
    await test -s ../started
}

test_a_killed_rank_or_ctrl_c_ends_a_job() {
    endless_program
    hpfc -O0 -np 3 p.f90 -o endless
    for place in 1 3; do
        start_and_await ./endless
        ranks=$(ps -o pid=,comm= -p "$(family_of "$job" | xargs)" | awk '$2 == "endless" { print $1 }')
        stops KILL "$(echo "$ranks" | sed -n "${place}p")"
        same 1 "$(grep -c 'signal 9' ../messages)"
    done
    start_and_await ./endless
    interrupt
    [ "$(grep -c 'signal 2' ../messages)" -le 1 ] || fail "$(cat ../messages)"
    same "" "$(cat ../output)"
}

test_ctrl_c_ends_run_and_check() {
    endless_program
    start_and_await "$HPFC" -O0 -np 3 --run p.f90
    interrupt
    same "130 p.f90" "$status $(ls -A)$(ls -A "$TMPDIR")"
    touch p.out
    echo earlier >results.xml
    start_and_await "$HPFC" check -O0 -np 3 p.f90 --junit results.xml
    interrupt
    same "130 earlier" "$status $(cat results.xml ../output ../messages)"
}

test_a_signal_ends_a_compilation_and_spares_its_output() {
    sum_program p.f
    echo earlier >a.out
    # A back end with a child and a temporary file of its own.
    cat >../slow <<END
#!/bin/sh
sleep 600 &
mktemp >"$PWD/../started"
wait
END
    chmod +x ../slow
    start_and_await env HPFC_BACKEND=../slow "$HPFC" p.f
    interrupt
    same "130 earlier" "$status $(cat a.out ../messages)$(ls -A "$TMPDIR")"
    start_and_await env HPFC_BACKEND=../slow "$HPFC" p.f
    stops TERM "$job"
    same "143 earlier" "$status $(cat a.out ../messages)"
}

test_a_failed_allocation_ends_a_job() {
    cat >p.f90 <<'END'
character(10) :: what
real(8), allocatable :: whole(:), parts(:)
!HPF$ DISTRIBUTE parts(BLOCK)
call get_command_argument(1, what)
if (what == 'whole') allocate (whole(2_8**50))
allocate (parts(2_8**50))
parts = 1
print *, sum(parts)
end
END
    hpfc -O0 -np 3 --no-auto p.f90
    fails_once "out of memory for an array" ./a.out parts
    fails_once "$(by_backend 'Error allocating' 'Memory allocation failed')" ./a.out whole
}

test_a_failed_allocation_ends_a_compilation() {
    if grep -q HPFC_SANITIZE:BOOL=ON "$BUILD/CMakeCache.txt"; then
        exit $SKIPPED # a sanitizer reserves terabytes
    fi
    awk 'BEGIN { for (i = 0; i < 300000; i++) print "x = x + 1"; print "end" }' >big.f90
    echo earlier >a.out
    fails_once "hpfc: error: out of memory" prlimit --data=50000000 "$HPFC" -cpp big.f90
    same earlier "$(cat a.out)"
}

test_a_missing_file_ends_a_job() {
    cat >p.f90 <<'END'
real :: a(100)
!HPF$ DISTRIBUTE a(BLOCK)
open (10, file='table', status='old')
read (10, *) a
print *, sum(a)
end
END
    hpfc -O0 -np 3 p.f90
    echo earlier >profile
    fails_once "No such file" env HPFC_PROFILE=profile ./a.out
    same earlier "$(cat profile)"
    fails_once "cannot open absent as standard input" env HPFC_STDIN=absent "$MPIEXEC" -n 3 ./a.out
    fails_once "cannot write the profile absent/p" env HPFC_PROFILE=absent/p ./a.out
}

test_a_missing_file_ends_a_compilation() {
    sum_program p.f
    printf 'include "absent.inc"\nend\n' >q.f90
    echo earlier >a.out
    fails_once "cannot read 'absent.f'" "$HPFC" p.f absent.f
    fails_once "error:" "$HPFC" q.f90
    fails_once "cannot create a temporary directory" env TMPDIR=absent "$HPFC" p.f
    same earlier "$(cat a.out)"
}

test_a_missing_back_end_is_one_message() {
    sum_program p.f
    cp p.f q.F
    for arguments in "p.f" "-c p.f" "--run p.f" "check ."; do
        # shellcheck disable=SC2086 # several words
        HPFC_BACKEND=/absent/fortran refuses "cannot run '/absent/fortran'" $arguments
        same 1 "$(wc -l <../messages)"
    done
    HPFC_CC=/absent/cc refuses "cannot run '/absent/cc'" --lang=c p.f
    same 1 "$(wc -l <../messages)"
}

test_a_missing_or_foreign_launcher_is_one_message() {
    sum_program p.f
    cp p.f q.f
    hpfc -O0 -np 3 p.f
    fails_once "cannot start /absent/mpiexec" env HPFC_MPIEXEC=/absent/mpiexec ./a.out
    fails_once "cannot run '/absent/mpiexec'" env HPFC_MPIEXEC=/absent/mpiexec "$HPFC" check .
    # What a process gets from `srun --mpi=none`.
    export SLURM_STEP_NUM_TASKS=2
    fails_once "2 processes were started, but MPI finds each alone" env SLURM_PROCID=0 ./a.out
    same "" "$(SLURM_PROCID=1 timeout 60 ./a.out 2>&1)"
}

run_tests
