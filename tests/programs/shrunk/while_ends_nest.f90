! A shared loop that ends in a light DO WHILE, which has no limits for an optimization to read.
program while_ends_nest
  integer :: a(40, 30), i, j
  !HPF$ DISTRIBUTE a(*, BLOCK)
  a = 1
  do j = 1, 30
    i = 1
    do while (i < j)
      a(i, j) = a(i, j) + i
      i = 2 * i
    end do
  end do
  print *, sum(a, dim=1)
end program
