! Skewed recurrences over a distributed array.
program wavefronts
  implicit none
  integer, parameter :: n = 23, m = 17
  integer :: u(n, m), i, j, step, mean, total
!HPF$ DISTRIBUTE u(*, BLOCK)

  forall (i = 1:n, j = 1:m) u(i, j) = mod(7 * i + j * j, 31)

!HPF$ UNIMODULAR (1, 1), (1, 0)
  do j = 2, m
    do i = 2, n
      u(i, j) = mod(u(i - 1, j) + 2 * u(i, j - 1), 101)
    end do
  end do
  print *, i, j, sum(u), u(n, m)

  ! A time loop in the band, a private scalar and a reduction.
  total = 0
!HPF$ UNIMODULAR (2, 1, 1), (0, 1, 0), (1, 0, 0)
  do step = 1, 4
    do j = 2, m - 1
      do i = 2, n - 1
        mean = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1)
        u(i, j) = mod(mean + step, 97)
        total = total + mean
      end do
    end do
  end do
  print *, total, sum(u), u(n - 1, m - 1)

  ! Downward loops count their iterations upward.
!HPF$ UNIMODULAR (1, 1) (1, 0)
  do j = m - 1, 1, -1
    do i = n - 1, 1, -1
      u(i, j) = mod(u(i + 1, j) + 3 * u(i, j + 1), 89)
    end do
  end do
  print *, i, j, sum(u), u(1, 1)
end program
