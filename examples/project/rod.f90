! Heat conduction along a rod whose ends are held at their temperatures.
module rod
  implicit none
contains
  subroutine conduct(t, steps)
    double precision, intent(inout) :: t(:)
    integer, intent(in) :: steps
    integer :: n, step
    n = size(t)
    do step = 1, steps
      t(2:n-1) = 0.5d0 * t(2:n-1) + 0.25d0 * (t(:n-2) + t(3:))
    end do
  end subroutine conduct
end module rod
