! Mapped pointer components that are swapped, shared and linked in a list, and a
! distributed array of a type with default values.
module fields
  implicit none
  type field
    real(8), pointer :: now(:) => null(), next(:) => null()
    type(field), pointer :: link => null()
!HPF$ DISTRIBUTE (BLOCK) :: now, next
  end type
  type particle
    real(8) :: x = 0.5d0
    integer :: cell = 7
  end type
  type(particle) :: beam(30)
!HPF$ DISTRIBUTE beam(BLOCK)
contains
  subroutine advance(f)
    type(field), intent(inout) :: f
    real(8), pointer :: old(:)
    integer :: i
    do i = 1, size(f%now) - 2
      f%next(i) = (f%now(i-1) + 2 * f%now(i) + f%now(i+1)) / 4
    end do
    old => f%now
    f%now => f%next
    f%next => old
  end subroutine

  subroutine reset(p)
    type(particle), intent(out) :: p(:)
    p(2)%cell = 1
  end subroutine
end module

program pointers
  use fields
  implicit none
  type(field), pointer :: head, f
  type(field) :: twin
  type(particle), allocatable :: cloud(:)
!HPF$ DISTRIBUTE cloud(CYCLIC)
  integer :: i, n, t
  nullify(head)
  do n = 20, 40, 10
    allocate(f)
    allocate(f%now(0:n+1), f%next(0:n+1))
    f%next = 0
    forall (i = 0:n+1) f%now(i) = mod(i * (n + 1 - i), 17)
    f%link => head
    head => f
  end do
  do t = 1, 3
    f => head
    do while (associated(f))
      call advance(f)
      f => f%link
    end do
  end do
  print '(3f14.6)', sum(head%now), head%link%now(7), maxval(head%link%link%next)
  twin = head
  twin%next => twin%now
  print '(3l2)', associated(twin%now, head%now), associated(twin%next, head%next), associated(twin%now)
  call advance(twin)
  head%now(:39) = twin%next(2:) + 1
  print '(2f14.6)', sum(head%now), sum(twin%now)
  nullify(twin%now)
  deallocate(head%next)
  print '(2l2)', associated(twin%now), associated(head%next)

  allocate(cloud(11))
  do i = 1, 11, 2
    cloud(i)%cell = 3 * i
    beam(2*i)%x = i
  end do
  cloud%x = cloud%x + head%now(cloud%cell)
  print '(2f14.6,2i5)', sum(cloud%x), sum(beam%x), sum(cloud%cell), sum(beam%cell)
  call reset(cloud)
  print '(f14.6,i5)', sum(cloud%x), sum(cloud%cell)
end program
