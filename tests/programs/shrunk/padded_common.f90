! test: fallback
! Without its mapped array, one declaration of each block would need padding where the other does not.
program padded_common
  real(8) :: a(40), x, y
  real :: b(41)
  common /after/ k, a, x, m
  common /odd/ l, b, y, n
  !HPF$ DISTRIBUTE (BLOCK) :: a, b
  a = 2
  b = 3
  m = 7
  n = 8
  call show
end program

subroutine show
  real(8) :: a(40)
  real :: b(41)
  common /after/ k, a, j(2), m
  common /odd/ l, b, i(2), n
  !HPF$ DISTRIBUTE (BLOCK) :: a, b
  print *, sum(a), sum(b), m, n
end subroutine
