#!/bin/sh
# Which ranks take part in a task, as HPFC_PROFILE tells it, and what is said of one that cannot be.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/driver/profile.sh
. "$(dirname "$0")/profile.sh"

# halves_program STATEMENT: each half of 4 ranks reduces 100 times; the second ends as given.
halves_program() {
    compile <<END
integer :: a(40), b(40), s, t, none
!HPF\$ PROCESSORS p(4)
!HPF\$ DISTRIBUTE a(BLOCK) ONTO p(1:2)
!HPF\$ DISTRIBUTE b(BLOCK) ONTO p(3:4)
a = 1
b = 2
none = command_argument_count()
!HPF\$ TASK_REGION
do n = 1, 100
!HPF\$ ON (p(1:2)), RESIDENT BEGIN
  s = sum(a)
  a = a + mod(s, 3)
!HPF\$ END ON
!HPF\$ ON (p(3:4)), RESIDENT BEGIN
  t = maxval(b)
  b = b + mod(t, 5)
  $1
!HPF\$ END ON
end do
!HPF\$ END TASK_REGION
print '(i0,1x,i0)', s, t
end
END
}

# The messages that all ranks sent to the other half.
crossings() {
    grep '"sent"' profile.json | tr -c '0-9\n' ' ' |
        awk '{ for (i = 1; i < NF; i += 3) if (($i < 2) != (NR <= 2)) sum += $(i + 1) }
             END { print sum + 0 }'
}

test_collectives_stay_within_their_tasks() {
    halves_program ""
    profile 4
    same "5960 251" "$(cat out)"
    [ "$(crossings)" -lt 10 ] || fail "$(crossings) messages went between the halves"
}

test_a_block_that_needs_all_ranks_says_why() {
    halves_program "if (t < 0) stop"
    profile 4
    same "5960 251" "$(cat out)"
    [ "$(crossings)" -gt 100 ] || fail "only $(crossings) messages went between the halves"
    hpfc explain main.f90 >report
    holds report "main.f90:14: collective: all ranks run this ON block, in order with the others: it may stop"
}

test_a_crash_in_a_task_ends_the_job() {
    halves_program "t = t/none"
    status=0
    profile 4 2>messages || status=$?
    same 136 "$status"
    holds messages "$(by_backend SIGFPE "Floating point exception")"
}

run_tests
