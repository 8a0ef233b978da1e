! BLOCKs in shared loops, with arrays that nothing sets, and whose sizes name a host's constant.
program block_array_never_set
  integer, parameter :: m = 5
  integer :: b(m, 19), total, j
  !HPF$ DISTRIBUTE b(*, BLOCK)
  b = 1
  total = 0
  do j = 1, 19
    block
      integer :: unset(m), idle
      if (b(1, j) < 0) total = total + dot_product(unset, b(:, j))
      total = total + j * b(2, j)
    end block
  end do
  do j = 1, 19
    block
      integer :: unused(m)
      continue ! without this, flang 19 reads the next line as a statement function
      b(m, j) = b(1, j) + j
    end block
  end do
  print *, total, b(m, :), m
end program
