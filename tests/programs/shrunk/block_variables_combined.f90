! Variables of a BLOCK in a loop, which look like a sum, a running value and the place of a maximum.
! test: fallback
program block_variables_combined
  implicit none
  integer :: b(3, 19), best, j
  !HPF$ DISTRIBUTE b(*, BLOCK)
  forall (j = 1:19) b(:, j) = mod(7 * j, 11)
  do j = 1, 19
    block
      integer :: total
      if (b(1, j) < 0) total = total + b(2, j)
      b(3, j) = j
    end block
  end do
  do j = 1, 19
    block
      integer :: previous
      if (b(1, j) < 0) then
        b(3, j) = previous
        previous = b(2, j)
      end if
    end block
  end do
  best = 0
  do j = 1, 19
    block
      integer :: place
      if (b(2, j) > best) then
        best = b(2, j)
        place = j
      end if
    end block
  end do
  print *, best, b
end program
