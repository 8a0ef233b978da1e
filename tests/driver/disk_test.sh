#!/bin/sh
# The memory and the files of out-of-core arrays, and how their failures are told.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# disk_program STATEMENT: two arrays of 72 MB, and then the statement.
disk_program() {
    cat >main.f90 <<END
integer, parameter :: n = 3000
real(8) :: u(n,n), v(n,n)
integer, pointer :: nowhere => null()
character(80) :: line
!HPF\$ OUT_OF_CORE u, v
forall (i = 1:n, j = 1:n) u(i,j) = i
v = transpose(u)
v(:,2:) = v(:,2:) - u(:,:n-1)
print '(i0)', nint(v(7,n))
$1
end
END
    hpfc -Werror=fallback main.f90
}

# fails STATUS TEXT COMMAND...
fails() {
    expected=$1 text=$2 status=0
    shift 2
    timeout 60 "$@" </dev/null >out 2>messages || status=$?
    same "$expected" "$status"
    holds messages "$text"
}

test_the_budget_holds_and_files_have_no_name() {
    disk_program "open (10, file='/proc/self/status', action='read')
do while (line(:6) /= 'VmHWM:')
  read (10, '(a)') line
end do
print '(a)', line
call system('ls -A scratch')"
    mkdir scratch
    HPFC_MEMORY=16M HPFC_SCRATCH=scratch ./a.out >out
    same 2993 "$(head -n 1 out)"
    same 2 "$(wc -l <out)"
    kilobytes=$(awk '/VmHWM/ { print $2 }' out)
    [ "$kilobytes" -lt 50000 ] || fail "$kilobytes KB were resident"
}

test_failures_are_told() {
    disk_program "nowhere = 1"
    export HPFC_MEMORY=32M
    fails 1 "HPFC_MEMORY is 'plenty'" env HPFC_MEMORY=plenty "$MPIEXEC" -n 2 ./a.out
    fails 1 "cannot make a scratch file in absent" env HPFC_SCRATCH=absent "$MPIEXEC" -n 2 ./a.out
    fails 1 "no room on disk for" sh -c "ulimit -f 40000; exec '$MPIEXEC' -n 2 ./a.out"
    same 1 "$(grep -c 'no room' messages)"
    fails 139 "Segmentation fault" "$MPIEXEC" -n 2 ./a.out
}

run_tests
