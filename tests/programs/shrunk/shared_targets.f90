! test: fallback
! Distributed pointers and components that are reached by two names, or not at all.
module shared_targets_data
  type list
    integer, allocatable :: v(:)
    !HPF$ DISTRIBUTE v(BLOCK)
  end type
  type(list) :: u
  integer, pointer :: p(:), q(:), aimed(:)
  !HPF$ DISTRIBUTE (BLOCK) :: p, q, aimed
contains
  subroutine set_start(x)
    integer :: x(2, 1)
    x = -1
    u%v(6) = 60
  end subroutine

  subroutine watch(x)
    integer, target :: x
    aimed(2) = 50
    x = x + 1
  end subroutine

  subroutine clear(n, given)
    type(list), optional :: given
    print *, (given%v(i), i=1, n), n
    forall (i=1:n) given%v(i) = 0
  end subroutine
end module

program shared_targets
  use shared_targets_data
  character(20) :: line = '2 3 4 5 6 7'
  allocate (p(6), u%v(6), aimed(3))
  p = 1
  q => p
  read (line, *) (p(k), q(k + 3), k=1, 3)
  allocate (p(2))
  p = 0
  u%v = 1
  aimed = 1
  call set_start(u%v)
  call watch(aimed(2))
  call clear(0)
  print *, p, q, u%v, aimed
end program
