! Array statements are shared whether or not an optional mask or operand is present.
module optional_masks_work
  implicit none
contains
  elemental real function shifted(a, by)
    real, intent(in) :: a
    real, intent(in), optional :: by
    shifted = a
    if (present(by)) shifted = a + 10 * by
  end function

  subroutine work(x, mask, by)
    real :: x(:)
    logical, optional :: mask(:)
    real, optional :: by(:)
    print *, sum(x, mask=mask), maxloc(x, mask=mask)
    x = shifted(x, by)
    if (minval(x, mask=mask) > 0) x = x + 1
    do while (maxval(x, mask=mask) < 100)
      x = 2 * x
    end do
    where (x > 50) x = shifted(x, by)
  end subroutine
end module

program optional_masks
  use optional_masks_work
  implicit none
  real :: x(7), y(7)
  real, allocatable :: never(:)
  logical :: m(7)
  !HPF$ DISTRIBUTE (BLOCK) :: x, y, m, never
  x = [1, 2, 3, 4, 5, 6, 7]
  y = x
  m = x < 4
  call work(x, m)
  call work(x, by=y)
  call work(x, by=never)
  call work(x, m, y)
  print *, x
end program
