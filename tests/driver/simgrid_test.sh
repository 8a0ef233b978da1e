#!/bin/sh
# Programs on many simulated ranks, and scripts/scale.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

scale() {
    "$repository/scripts/scale" "$@"
}

# scripts/scale fails unless each rank count prints what the first one does.
test_many_ranks_print_what_one_does() {
    "$BUILD/tests/generator/generate" 9000 8 >cases.f90
    HPFC_CHECK=1 scale -n 1,12,37 cases.f90 \
        "$repository/tests/programs/dataparallel/posted_scalars.f90" >table 2>warnings ||
        fail "$(cat warnings)"
    same 7 "$(wc -l <table)"
}

# Past one node, halos travel as MPI types and by persistent requests.
test_repeated_halos_arrive_on_a_network() {
    HPFC_CHECK=1 scale -n 1,36 "$repository/tests/programs/calls/repeated_dummies.f90" \
        >table 2>warnings || fail "$(cat warnings)"
    same 3 "$(wc -l <table)"
}

test_a_kernel_is_compared_with_its_mpi_version_and_plotted() {
    scale -w -n 4,6 -s check -p plot.svg heat3d >table
    same "heat3d 4 heat3d 6" "$(awk '$3 > 0 && $4 > 0 && NR > 1 { print $1, $2 }' table | paste -s -d ' ')"
    same 4 "$(grep -c '<circle' plot.svg)"
}

test_bad_arguments_are_refused() {
    for arguments in "-n 4,x" "-l <" "-i missing" "missing.f90"; do
        # shellcheck disable=SC2086
        ! scale $arguments >table 2>errors || fail "$arguments was accepted"
        holds errors "scripts/scale: "
    done
}

# ranks_at_the_end STATEMENT: how many of 48 ranks send anything in the last nest of a series of
# sweeps, between which the statement runs.
ranks_at_the_end() {
    cat >sweeps.f90 <<END
real(8) :: u(64,192), v(64,192)
!HPF\$ DISTRIBUTE (*,BLOCK) :: u, v
forall (i = 1:64, j = 1:192) u(i,j) = mod(i + j*j, 7)
do step = 1, 6
  do j = 2, 192; do i = 1, 64; u(i,j) = (u(i,j) + u(i,j-1)) / 2; end do; end do
  do j = 191, 1, -1; do i = 1, 64; u(i,j) = (u(i,j) + u(i,j+1)) / 2; end do; end do
  do j = 1, 192; do i = 1, 64; $1; end do; end do
end do
v(:,2:) = u(:,:191)
print '(f0.6)', sum(v(:,2:))
end
END
    HPFC_PROFILE=$PWD/profile.json scale -n 1,48 sweeps.f90 >table 2>warnings || fail "$(cat warnings)"
    grep 'sweeps.f90:9"' profile.json | grep -vc '"messages": 0'
}

test_light_sweeps_keep_to_a_few_ranks_and_heavy_ones_to_all() {
    [ "$(ranks_at_the_end 'u(i,j) = u(i,j) + 1')" -lt 8 ] || fail "the blocks stayed short"
    same 47 "$(ranks_at_the_end 'do k = 1, 200; u(i,j) = sqrt(u(i,j) + k); end do')"
}

repository=$(cd "$(dirname "$0")/../.." && pwd)
run_tests
