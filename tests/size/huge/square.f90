! More than 2**31 elements within default bounds: a remapping, a file and a gather on every rank.
program square
  implicit none
  integer, parameter :: n = 46500
  integer(1), allocatable :: a(:, :), whole(:, :)
!hpf$ distribute a(block, *)
!hpf$ dynamic a
!hpf$ sequence whole
  integer :: i, j

  allocate (a(n, n))
  do j = 1, n
    do i = 1, n
      a(i, j) = int(iand(i + 3 * j, 63), 1)
    end do
  end do
!hpf$ redistribute a(*, block)
  open (10, status='scratch', form='unformatted')
  write (10) a
  a = 0
  rewind (10)
  read (10) a
  close (10)
  print *, size(a, kind=8), count(a /= 0, kind=8), a(n - 3:, n)
  allocate (whole(n, n))
  whole = a
  print *, whole(n - 3:, n), whole(n, n / 2), whole(1, n / 2 + 1)
end program
