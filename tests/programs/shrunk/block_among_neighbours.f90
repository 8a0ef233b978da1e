! A BLOCK among statements that one owner runs together.
program block_among_neighbours
  implicit none
  integer :: b(3, 19), total, i, j
  !HPF$ DISTRIBUTE b(*, BLOCK)
  forall (j = 1:19) b(:, j) = j
  j = 12 + command_argument_count()
  total = 0
  total = total + b(2, j)
  do i = 1, 3
    block
      integer :: twice(3)
      twice = 2 * b(:, j)
      b(i, j) = sum(twice) + total
    end block
  end do
  print *, total, b
end program
