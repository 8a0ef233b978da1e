! test: options --strict-fp
! test: fallback
! test: gfortran for the IEEE modules
program exceptional_values
  use ieee_arithmetic
  real(8) :: a(12), b(12), best
  !HPF$ DISTRIBUTE (BLOCK) :: a, b
  logical :: raised
  a = [(i - 11, i=1, 12)]
  call ieee_set_flag(ieee_all, .false.)
  b = 1 / a
  call ieee_get_flag(ieee_divide_by_zero, raised)
  if (raised) print *, maxval(abs(a)), minval(b)
  best = ieee_value(best, ieee_quiet_nan)
  do i = 1, 12
    if (a(i) > best) best = a(i)
  end do
  print *, best
  a(12) = best
  best = -99
  do i = 1, 12
    if (a(i) <= best) cycle
    best = a(i)
    k = i
  end do
  print *, best, k
end program
