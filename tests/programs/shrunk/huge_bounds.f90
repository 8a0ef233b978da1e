! HUGE stands for no index, or for the bounds of an empty box.
program huge_bounds
  real(8) :: a(24, 24), c(24, 24), x(24)
  !HPF$ DISTRIBUTE (*, BLOCK) :: a, c
  integer :: far
  far = huge(0) - command_argument_count()
  a = 1
  c = 0
  x = 1
  do j = 1, 24
    do i = 1, 24
      if (i /= far) c(i, j) = c(i, j) + 1
    end do
  end do
  low = far
  last = -far
  do j = 1, 24
    do i = low, last
      c(i, j) = c(i, j) + a(i, j)
    end do
  end do
  low = 25 - command_argument_count()
  do j = low, last
    do i = 1, 24
      c(i, j) = c(i, j) + a(i, j) * x(i)
    end do
  end do
  print *, sum(c)
end program
