#!/bin/sh
# How often schedules are built, and what they send and store, as HPFC_PROFILE tells it.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/driver/profile.sh
. "$(dirname "$0")/profile.sh"

# ring_program DIRECTIVE STEP: ten steps gather each element's right neighbour through an index
# array. On 4 ranks, an inspection and a gather take 4 messages each, of 24 and of 8 bytes.
ring_program() {
    compile <<END
real(8) :: x(100), y(100)
integer :: next(100)
!HPF\$ DYNAMIC x
!HPF\$ DISTRIBUTE (BLOCK) :: x, y
$1
forall (i = 1:100) next(i) = 1 + mod(i, 100)
x = 1
do n = 1, 10
  call gather(x, y, next)
  $2
end do
print '(i0)', nint(sum(y))
end
subroutine gather(x, y, next)
real(8) :: x(100), y(100)
integer :: next(100)
do i = 1, 100
  if (y(i) >= 0) y(i) = x(next(i))
end do
end
END
}

# inspects_and_gathers OUTPUT INSPECTIONS GATHERS
inspects_and_gathers() {
    sends "$1" $((4 * ($2 + $3))) $((4 * (24 * $2 + 8 * $3)))
}

test_a_schedule_is_built_once_and_unchanged_values_are_sent_once() {
    ring_program '!HPF$ DISTRIBUTE next(BLOCK)' 'x = x + 1'
    inspects_and_gathers 1000 1 10
    ring_program '!HPF$ DISTRIBUTE next(BLOCK)' ''
    inspects_and_gathers 100 1 1
}

test_a_store_into_the_index_array_builds_it_again() {
    for directive in '!HPF$ DISTRIBUTE next(BLOCK)' 'target next'; do
        ring_program "$directive" 'x = x + 1; if (n == 4) next(60) = 59'
        inspects_and_gathers 1000 2 10
    done
}

# pair_program FORMAT: elements i and i + 50 add to one another. The map keeps them together.
pair_program() {
    compile <<END
integer, parameter :: map(100) = [(1 + mod(mod(i, 50), 4), i = 1, 100)]
real(8) :: x(100), y(100)
integer :: other(100)
!HPF\$ DISTRIBUTE x($1)
!HPF\$ ALIGN (i) WITH x(i) :: y, other
read *, steps
forall (i = 1:100) other(i) = 1 + mod(i + 49, 100)
x = 1
do n = 1, nint(steps)
  y = x + x(other)
  x = y
end do
print '(i0)', nint(sum(x))
end
END
}

# bytes_of_steps COUNT
bytes_of_steps() {
    echo "$1" >steps
    HPFC_STDIN=steps profile 4
    same $((100 << $1)) "$(cat out)"
    total bytes
}

test_indirect_puts_elements_where_the_map_says() {
    pair_program BLOCK
    same $((5 * 100 * 8)) $(($(bytes_of_steps 6) - $(bytes_of_steps 1)))
    pair_program 'INDIRECT(map)'
    same "$(bytes_of_steps 1)" "$(bytes_of_steps 6)"
}

test_memory_falls_as_ranks_are_added() {
    for format in BLOCK 'INDIRECT(map)'; do
        compile <<END
integer, parameter :: n = 120000
type mesh
  integer, allocatable :: other(:)
!HPF\$ DISTRIBUTE other(BLOCK)
end type
type(mesh) :: m
real(8) :: x(n), y(n)
integer :: map(n)
!HPF\$ DISTRIBUTE (BLOCK) :: map, x
!HPF\$ DYNAMIC x
!HPF\$ ALIGN y(i) WITH x(i)
allocate(m%other(n))
forall (i = 1:n) m%other(i) = 1 + mod(i + mod(i, 9), n)
forall (i = 1:n) map(i) = 1 + (i - 1) * number_of_processors() / n
!HPF\$ REDISTRIBUTE x($format)
x = 1
y = 0
do i = 1, n
  y(m%other(i)) = y(m%other(i)) + x(m%other(i))
end do
print '(i0)', nint(sum(y))
end
END
        profile 2
        before=$(peak_bytes)
        profile 6
        same 120000 "$(cat out)"
        [ $((5 * $(peak_bytes))) -lt $((2 * before)) ] ||
            fail "$format takes $before bytes on 2 ranks, and $(peak_bytes) on 6"
    done
}

test_structures_give_their_arrays_back() {
    compile <<'END'
module fields
  type field
    real(8), allocatable :: u(:)
!HPF$ DISTRIBUTE u(BLOCK)
  end type
contains
  subroutine renew(f)
    type(field), intent(out) :: f
    type(field) :: local(2)
    allocate(local(2)%u(40000))
    local(2)%u = 1
    f = local(2)
  end subroutine
end module
use fields
type(field) :: f, g
do n = 1, 20
  call renew(f)
  g = f
end do
print '(i0)', nint(sum(g%u))
end
END
    profile 4
    same 40000 "$(cat out)"
    [ "$(peak_bytes)" -lt $((4 * 80000)) ] || fail "three arrays take $(peak_bytes) bytes"
}

run_tests
