! MAXVAL, MINVAL, MAXLOC, MINLOC and FINDLOC on ties, HUGE, infinities, NaNs,
! empty arrays and masks that select nothing.
! test: gfortran for the extremes of NaNs, which the standard leaves open
program extremes
  implicit none
  real :: x(7), m(3,7), zero, inf, nan
  integer :: n(7), trial
!HPF$ DISTRIBUTE x(CYCLIC)
!HPF$ DISTRIBUTE n(BLOCK)
!HPF$ DISTRIBUTE m(BLOCK,BLOCK)
  zero = command_argument_count()
  inf = 1/zero
  nan = zero*inf
  do trial = 1, 7
    select case (trial)
    case (1); x = [2., 5., 5., -1., -1., 5., 0.]
    case (2); x = nan
    case (3); x = [nan, nan, -inf, nan, -inf, nan, nan]
    case (4); x = [-inf, nan, -huge(x), -inf, -huge(x), nan, -inf]
    case (5); x = [nan, inf, inf, nan, inf, inf, inf]
    case (6); x = [nan, 3., nan, 4., nan, 1., nan]
    case (7); x = huge(x)
    end select
    print '(2es15.6,2i3)', maxval(x), minval(x), maxloc(x), minloc(x)
    print '(2es15.6,2i3)', maxval(x, x < 5), minval(x(2:1)), maxloc(x, x < 5), minloc(x(2:1))
    m = spread(x, 1, 3)
    m(2,:) = -m(2,7:1:-1)
    print '(3es15.6,3i3)', maxval(m, dim=2), minloc(m, dim=2)
    print '(7i3,2x,2i3)', maxloc(m, 1, m /= 5), maxloc(m)
  end do
  n = -huge(n) - 1
  print '(i12,3i3)', maxval(n), maxloc(n), maxloc(n, mask=[0, 0, 1, 1, 0, 1, 0] > 0), minloc(n)
  n = [4, 9, 2, 9, 2, 7, 4]
  print '(5i3)', findloc(n, 2), findloc(n, 8), findloc(n, 4, 1, n < 0), maxloc(cshift(n, 2))
  m = spread(n, 1, 3)
  print '(5i3)', findloc(m, 9.), findloc(m, 2., dim=2)
  print '(3i4,l2,f9.4)', iall(n + 16), iany(n), iparity(n), parity(n > 3), norm2(m)
  print '(3es13.5)', norm2(1e30*m, dim=2)
end program extremes
