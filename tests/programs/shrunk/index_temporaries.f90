! test: fallback
! Subscripts that are set within the nest that uses them.
program index_temporaries
  integer, parameter :: n = 12
  real(8) :: u(n + 4, n + 4), next(n + 4, n + 4), levels(n, n, 2)
  !HPF$ DISTRIBUTE (*, BLOCK) :: u, next
  !HPF$ DISTRIBUTE levels(*, BLOCK, *)
  forall (i=1:n + 4, j=1:n + 4) u(i, j) = mod(7 * i + 3 * j, 11)
  forall (i=1:n, j=1:n, k=1:2) levels(i, j, k) = mod(7 * i + 3 * j + k, 11)
  k = 1
  l = 2
  do it = 1, 4
    next(3:n + 2, 3:n + 2) = (u(3:n + 2, 2:n + 1) + u(3:n + 2, 4:n + 3)) / 2
    do j = 1, n
      do i = 1, n
        ii = i + 2
        jj = j + 2
        u(ii, jj) = next(ii, jj)
      end do
    end do
    do j = 2, n - 1
      k = min(it, 2)
      l = min(it + 1, 2)
      do i = 1, n
        levels(i, j, l) = (levels(i, j - 1, k) + levels(i, j + 1, k)) / 2
      end do
    end do
  end do
  print *, sum(u), sum(levels)
end program
