#!/bin/sh
# What compiled programs send and store, as HPFC_PROFILE tells it.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/driver/profile.sh
. "$(dirname "$0")/profile.sh"

test_a_shift_sends_one_element_to_each_next_rank() {
    compile <<'END'
real(8) :: a(100), b(100)
!HPF$ DISTRIBUTE (BLOCK) :: a, b
forall (i = 1:100) a(i) = i
do i = 2, 100
  b(i) = a(i-1)
end do
print '(i0)', nint(sum(b(2:)))
end
END
    sends 4950 3 24
    same "8 8 8" "$(values bytes | grep -vx 0 | paste -s -d ' ')"
}

test_the_halos_of_two_arrays_share_a_message() {
    compile <<'END'
real(8) :: a(100), b(100), c(100)
!HPF$ DISTRIBUTE (BLOCK) :: a, b, c
a = 1
b = 2
do i = 2, 99
  c(i) = a(i-1) + a(i+1) + b(i-1) + b(i+1)
end do
print '(i0)', nint(sum(c(2:99)))
end
END
    sends 588 6 96
}

# stencil_program STEP: ten steps read the halos of u, which changes, and of k, which does not.
stencil_program() {
    compile <<END
real(8) :: u(100), v(100), k(100)
!HPF\$ DISTRIBUTE (BLOCK) :: u, v, k
u = 1
k = 2
do n = 1, 10
  $1
  u(2:) = v(2:)
end do
print '(i0)', nint(sum(u(11:)))
end
subroutine step(u, v, k)
real(8) :: u(100), v(100), k(100)
v(2:) = k(:99) * u(:99)
end
END
}

test_an_unchanged_halo_is_sent_once() {
    stencil_program 'v(2:) = k(:99) * u(:99)'
    sends 92160 30 $((3 * (10 + 1) * 8))
}

test_an_unchanged_halo_is_sent_once_across_calls() {
    stencil_program 'call step(u, v, k)'
    sends 92160 30 $((3 * (10 + 1) * 8))
}

test_a_pivot_travels_with_its_column() {
    compile <<'END'
integer :: a(8,40), best, row
!HPF$ DISTRIBUTE a(*,CYCLIC)
forall (i = 1:8, j = 1:40) a(i,j) = mod(i * j, 11)
do k = 1, 10
  best = -1
  do i = 1, 8
    if (a(i,k) > best) then
      best = a(i,k)
      row = i
    end if
  end do
  do j = k + 1, 40
    do i = 1, 8
      a(i,j) = mod(a(i,j) + a(i,k) * row + best, 11)
    end do
  end do
end do
end
END
    profile 4
    same "0 and 30" "$(total messages) and $(total collective_messages)"
}

# ending_program: the statements on standard input follow a sum.
ending_program() {
    compile <<END
integer :: a(40), s
!HPF\$ DISTRIBUTE a(BLOCK)
a = 1
10 a = a + 1
s = sum(a)
$(cat)
contains
subroutine show(n)
print '(i0)', n
end subroutine
subroutine show_last
print '(i0)', s + a(40)
end subroutine
end
END
}

test_the_last_sum_goes_to_rank_0_alone() {
    ending_program <<'END'
call cpu_time(t)
call show(s)
if (s > 0) stop 3
END
    status=0
    profile 4 2>errors || status=$?
    same "80, status 3, 3 messages" "$(cat out), status $status, $(total collective_messages) messages"
}

test_ranks_stay_while_anything_after_the_last_sum_needs_them() {
    echo 'call show_last' | ending_program
    same 82 "$(on_three_ranks ./a.out)"
    ending_program <<'END'
if (s < 0) goto 20
if (s < 200) goto 10
call show(s)
20 continue
END
    same 200 "$(on_three_ranks ./a.out)"
}

# call_program FORMAT: passes an array in BLOCKs to a dummy that asks for the format.
call_program() {
    compile <<END
real(8) :: a(16)
!HPF\$ DISTRIBUTE a(BLOCK)
a = 1
call double(a)
print '(i0)', nint(sum(a))
end
subroutine double(x)
real(8) :: x(16)
!HPF\$ DISTRIBUTE x($1)
x = 2 * x
end
END
}

test_a_call_moves_data_only_if_the_layouts_differ() {
    call_program BLOCK
    sends 32 0 0
    call_program CYCLIC
    sends 32 24 192
}

# remap_program: runs the statements on standard input on two arrays in BLOCKs, and prints s.
remap_program() {
    compile <<END
real(8) :: a(16), b(16), s
!HPF\$ DYNAMIC a
!HPF\$ DISTRIBUTE a(BLOCK)
!HPF\$ ALIGN b(i) WITH a(i)
a = 1
b = 2
$(cat)
print '(i0)', nint(s)
end
END
}

test_a_remapping_moves_the_array_and_its_followers() {
    remap_program <<'END'
!HPF$ REDISTRIBUTE a(CYCLIC)
s = sum(a + b)
END
    sends 48 24 192
}

test_dead_and_idle_remappings_send_nothing() {
    remap_program <<'END'
do i = 1, 3
!HPF$ REDISTRIBUTE a(CYCLIC)
!HPF$ REDISTRIBUTE a(BLOCK)
  s = sum(a + b)
end do
!HPF$ REDISTRIBUTE a(CYCLIC)
END
    sends 48 0 0
    hpfc explain main.f90 >report
    holds report "main.f90:8: layout: a is not remapped: nothing uses the new layout"
    holds report "main.f90:9: layout: a is not remapped: it has that mapping already"
    holds report "main.f90:12: layout: a is not remapped: nothing uses the new layout"
}

test_a_remapping_found_idle_at_run_time_sends_nothing() {
    remap_program <<'END'
!HPF$ REDISTRIBUTE a(BLOCK(16 / number_of_processors()))
s = sum(a + b)
END
    sends 48 0 0
}

test_values_that_are_overwritten_do_not_move() {
    remap_program <<'END'
!HPF$ REDISTRIBUTE a(CYCLIC)
a = 3 * b
s = sum(a)
END
    sends 96 12 96
}

test_sweeps_are_local_under_the_layout_that_reaches_them() {
    cp "$tests_folder/programs/mapping/remap_sweeps.f90" .
    hpfc explain remap_sweeps.f90 >report
    holds report ":17: partition: shares j, each"
    holds report ":25: partition: shares i, each"
    holds report ":68: partition: shares i1, each"
    holds report ":72: partition: shares j, each"
    same "" "$(grep 'exchange\|pipeline' report)"
}

test_each_rank_stores_only_its_share() {
    for format in BLOCK CYCLIC; do
        compile <<END
real(8) :: a(120000)
!HPF\$ DISTRIBUTE a($format)
a = 1
print '(i0)', nint(sum(a))
end
END
        for ranks in 1 2 4; do
            profile "$ranks"
            same 120000 "$(cat out)"
            share=$((120000 * 8 / ranks))
            peak=$(peak_bytes)
            if [ "$peak" -lt "$share" ] || [ "$peak" -gt $((share * 11 / 10)) ]; then
                fail "$format on $ranks ranks takes $peak bytes, for a share of $share"
            fi
        done
    done
}

test_arrays_that_foreign_code_names_stay_whole() {
    cat >outside.c <<'END'
extern int table_[6], ROW[6];
void fill_(void)
{
    for (int i = 0; i < 6; i++)
        table_[i] = ROW[i] = i;
}
END
    cat >main.f90 <<'END'
module shelf
  integer :: row(6)
!HPF$ DISTRIBUTE row(BLOCK)
end module
use shelf
common /table/ k(6)
!HPF$ DISTRIBUTE k(BLOCK)
call fill
print '(i0)', sum(row + k)
end
END
    hpfc "-DROW=$(by_backend __shelf_MOD_row _QMshelfErow)" main.f90 outside.c 2>messages
    holds messages "every rank holds all of row: foreign code names it"
    holds messages "every rank holds all of k: foreign code names its COMMON block"
    same 30 "$(on_three_ranks ./a.out)"
}

tests_folder=$(cd "$(dirname "$0")/.." && pwd)
run_tests
