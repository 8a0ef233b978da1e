! test: fallback
! The declarations of a BLOCK depend on a loop's index and on distributed arrays.
program block_bounds
  implicit none
  real(8) :: z(5)
  integer :: lengths(5), j
  !HPF$ DISTRIBUTE (BLOCK) :: z, lengths
  lengths = [2, 6, 3, 1, 4]
  do concurrent(j=1:5)
    block
      real(8) :: u(j), v(size(u) + lengths(j))
      u = 1
      v = 2
      z(j) = sum(u) + sum(v)
    end block
  end do
  block
    real(8) :: large(count(z > 12))
    character(lengths(2)) :: word
    large = pack(z, z > 12)
    word = 'abcdefgh'
    print *, z, large, word
  end block
end program
