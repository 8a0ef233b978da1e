! One dimension of more than 2**31 elements: halos, reductions, searches, calls, index arrays and a
! remapping.
program long
  implicit none
  integer(1), allocatable :: a(:), b(:)
  integer(1) :: picked(64)
  integer(8) :: n, i, total, places(64)
!hpf$ distribute (block) :: a, b, picked, places
!hpf$ dynamic a

  n = 2_8**31 + 1000003
  allocate (a(n), b(n))
  do i = 1, n
    a(i) = int(iand(i, 31_8), 1)
  end do
  a(n - 5) = 50
  b = 0
  b(2:n - 1) = a(:n - 2) + a(3:)
  total = 0
  do i = 1, n
    total = total + b(i)
  end do
  print *, size(a, kind=8), total, count(b > 0, kind=8), maxloc(a, kind=8)
  call clear_tail(b(3:))
  places = [(n - 33554431_8 * i + 33554426, i=1, 64)]
  do i = 1, 64
    picked(i) = a(places(i))
  end do
  print '(16i4)', picked, b(n - 15:)
  deallocate (b)
!hpf$ redistribute a(cyclic(1000000))
  print '(16i4)', a(n - 15:), a(n / 2:n / 2 + 15)
contains
  subroutine clear_tail(x)
    integer(1) :: x(:)
    x(size(x, kind=8) - 3:) = -1
  end subroutine
end program
