! Gauss-Jordan elimination: j is parallel, with f private.
program gauss_jordan
  implicit none
  integer, parameter :: n = 10
  real :: a(n, n + 1), f
!HPF$ DISTRIBUTE a(BLOCK, *)
  integer :: i, j, k
  forall (j = 1:n, k = 1:n + 1) a(j, k) = merge(20, mod(j * k, 3), j == k)
  do i = 1, n
    do j = 1, n
      if (j /= i) then
        f = a(j, i) / a(i, i)
        do k = i + 1, n + 1
          a(j, k) = a(j, k) - f * a(i, k)
        end do
      end if
    end do
  end do
  print '(f8.4)', (a(j, n + 1) / a(j, j), j = 1, n)
end program
