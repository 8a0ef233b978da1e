! Multigrid levels as an array of structures with allocatable mapped components:
! allocation in callees, copies, results, INTENT(OUT), and two names for one level.
module grids
  implicit none
  type level
    integer :: n = 0
    real(8), allocatable :: u(:,:), f(:,:)
    integer :: marks(40) = 3
!HPF$ DISTRIBUTE u(*,BLOCK)
!HPF$ ALIGN f(i,j) WITH u(i,j)
!HPF$ DISTRIBUTE marks(CYCLIC)
  end type
  type hierarchy
    type(level), allocatable :: levels(:)
  end type
contains
  subroutine create(g, n)
    type(level), intent(out) :: g
    integer, intent(in) :: n
    integer :: i, j
    g%n = n
    allocate(g%f(n,n), g%u(0:n+1,0:n+1))
    g%u = 0
    forall (i = 1:n, j = 1:n) g%f(i,j) = mod(i*i + 3*j, 7)
  end subroutine

  subroutine smooth(g)
    type(level), intent(inout) :: g
    real(8) :: next(size(g%f, 1), ubound(g%f, 2))
!HPF$ DISTRIBUTE next(*,BLOCK)
    integer :: i, j
    do j = 1, g%n
      do i = 1, g%n
        next(i,j) = (g%u(i-1,j) + g%u(i+1,j) + g%u(i,j-1) + g%u(i,j+1) + g%f(i,j)) / 4
      end do
    end do
    g%u(1:g%n,1:g%n) = next
  end subroutine

  function doubled(g) result(twice)
    type(level), intent(in) :: g
    type(level) :: twice, spare
    spare = g
    spare%u = 2 * spare%u
    twice = spare
  end function

  real(8) function total(a)
    real(8), intent(in) :: a(:,:)
    total = sum(a)
  end function

  subroutine widen(a)
    real(8), allocatable :: a(:,:)
    deallocate(a)
    allocate(a(5,9))
    a = 1.5
  end subroutine
end module

program levels
  use grids
  implicit none
  type(hierarchy) :: h, saved
  type(level) :: g
  integer :: l, i, j, k, from
  allocate(h%levels(3))
  do l = 1, 3
    call create(h%levels(l), 32 / 2**l)
  end do
  do k = 1, 2
    do l = 1, 3
      call smooth(h%levels(l))
      if (l == 3) cycle
      do j = 1, h%levels(l+1)%n
        do i = 1, h%levels(l+1)%n
          h%levels(l+1)%f(i,j) = h%levels(l)%u(2*i,2*j) + k
        end do
      end do
      h%levels(l)%marks(l) = k
    end do
    if (k == 1) saved = h
  end do
  do from = 1, 2
    do j = 1, 4
      do i = 1, 4
        h%levels(2)%u(i,j) = h%levels(from)%u(i,j-1) + 1
      end do
    end do
  end do
  do l = 1, 3
    print '(3f14.6,i5)', total(h%levels(l)%u), total(saved%levels(l)%u), h%levels(l)%f(2,2), sum(h%levels(l)%marks)
  end do
  g = doubled(h%levels(2))
  g = g
  l = 0
  do while (g%u(2,2) < 100)
    g%u = g%u + 30
    l = l + 1
  end do
  call widen(g%f)
  print '(i3,2f14.6,2i3)', l, sum(g%u), sum(g%f), shape(g%f)
  call move_alloc(g%u, g%f)
  allocate(g%u, source=g%f)
  g%f = h%levels(3)%f
  print '(2f14.6,4i3)', sum(g%u), sum(g%f), lbound(g%u), ubound(g%f)
  call create(g, 3)
  print '(9f5.1)', g%f
  deallocate(h%levels, g%u)
  print '(2l2)', allocated(g%u), allocated(g%f)
end program
