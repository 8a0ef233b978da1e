! The end of the last panel of k lies beyond what its kind can hold.
program short_panels
  implicit none
  integer, parameter :: n = 120, m = 2900
  real :: a(m, n), b(n, 8), c(m, 8)
!hpf$ distribute (*, block) :: a, b, c
  integer(1) :: k
  integer :: i, j
  forall (i = 1:m, j = 1:n) a(i, j) = mod(i + j, 3)
  forall (i = 1:n, j = 1:8) b(i, j) = mod(i + j, 2)
  c = 0
  do j = 1, 8
    do k = 1, n
      do i = 1, m
        c(i, j) = c(i, j) + a(i, k) * b(k, j)
      end do
    end do
  end do
  print *, sum(c)
end
