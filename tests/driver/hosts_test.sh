#!/bin/sh
# A job on two hosts that share only their files and a TCP link. Each host is a network namespace with
# its own name, shared memory and end of a veth pair.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/driver/faults.sh
. "$(dirname "$0")/faults.sh"
PATH=$PATH:/usr/sbin:/sbin
isolate --mount --net
mount -t tmpfs namespaces /run

is_up() {
    ip -n "$1" link show wire | grep -q 'state UP'
}

make_hosts() {
    printf '127.0.0.1 localhost\n192.0.2.1 one\n192.0.2.2 two\n' >/run/hosts
    mount --bind /run/hosts /etc/hosts
    ip netns add one
    ip netns add two
    trap 'ip netns delete one; ip netns delete two; umount /etc/hosts' EXIT
    ip link add wire netns one type veth peer name wire netns two
    ip -n one address add 192.0.2.1/24 dev wire
    ip -n two address add 192.0.2.2/24 dev wire
    for host in one two; do
        ip -n $host link set lo up
        ip -n $host link set wire up
    done
    await is_up one
    await is_up two
    # `on HOST COMMAND` is the remote shell of the launchers.
    cat >on <<'END'
#!/bin/sh
host=$1
shift
exec ip netns exec "$host" unshare --uts --ipc sh -c "hostname $host; mount -t tmpfs own /dev/shm; $*"
END
    chmod +x on
    export HYDRA_LAUNCHER=rsh HYDRA_LAUNCHER_EXEC="$PWD/on" OMPI_MCA_plm_rsh_agent="$PWD/on"
}

bytes_sent_by() {
    ip netns exec "$1" cat /sys/class/net/wire/statistics/tx_bytes
}

test_a_job_runs_and_fails_across_two_hosts() {
    cat >p.f90 <<'END'
integer, parameter :: n = 1000
real(8) :: a(n, n), b(n, n)
!HPF$ DISTRIBUTE (*, BLOCK) :: a, b
read *, steps
forall (i = 1:n, j = 1:n) a(i, j) = mod(i + 3 * j, 7)
do k = 1, nint(steps)
  b = transpose(a)
  a(:, 2:n - 1) = b(:, :n - 2) + b(:, 3:)
end do
print '(2f14.0)', sum(a), a(17, n - 1)
if (steps == 0) call fail_on_last_rank()
if (steps == 0) print *, sum(a)
contains
extrinsic(hpf_local) subroutine fail_on_last_rank()
  use hpf_local_library
  if (my_processor() == 3) error stop 'the last rank gives up'
end subroutine
end
END
    hpfc -O1 -Werror=fallback p.f90
    hpfc -O1 --serial p.f90 -o serial
    make_hosts
    launch="exec '$MPIEXEC' -n 4 -host one:2,two:2"
    same "one one two two" "$(timeout 60 ./on one "$launch hostname" </dev/null | sort | xargs)"
    same "$(echo 3 | ./serial)" "$(echo 3 | timeout 60 ./on one "$launch '$PWD/a.out'")"
    # In each of three transposes, a quarter of 8 MB goes either way.
    for host in one two; do
        [ "$(bytes_sent_by $host)" -ge 6000000 ] || fail "$host sent $(bytes_sent_by $host) bytes"
    done
    echo 0 >none
    fails_once "the last rank gives up" ./on one "HPFC_STDIN=none $launch '$PWD/a.out'" >../output
}

run_tests
