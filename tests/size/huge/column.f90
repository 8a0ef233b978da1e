! A column of more than 2 GB goes from one rank to another.
program column
  implicit none
  integer(8), parameter :: n = 2_8**31 + 4099
  integer(1), allocatable :: a(:, :)
!hpf$ distribute a(*, block)
  integer(8) :: i
  integer :: j

  allocate (a(n, 2))
  do i = 1, n
    a(i, 1) = int(iand(i, 63_8), 1)
  end do
  do j = 2, 2
    a(:, j) = a(:, j - 1) + 1_1
  end do
  print *, count(a(:, 2) > 1, kind=8), a(n - 3:, 2)
end program
