! Two orbits, neither of which can be split, as two tasks that run at once.
! Input: the steps between samples.
program tasks
  implicit none
  integer, parameter :: samples = 64
  real(8) :: near(samples), far(samples)
  integer :: steps
!HPF$ PROCESSORS p(2)
  read (*, *) steps
!HPF$ TASK_REGION
!HPF$ ON (p(1)), RESIDENT BEGIN
  call follow(1d0, near)
  print '(2f12.6)', maxval(near), near(samples)
!HPF$ END ON
!HPF$ ON (p(2)), RESIDENT BEGIN
  call follow(2d0, far)
  print '(2f12.6)', maxval(far), far(samples)
!HPF$ END ON
!HPF$ END TASK_REGION
contains
  subroutine follow(radius, track)
    real(8), intent(in) :: radius
    real(8), intent(out) :: track(:)
    real(8) :: place(2), speed(2), dt
    integer :: sample, step
    dt = 0.5d0/steps
    place = [radius, 0d0]
    speed = [0d0, 1/sqrt(radius)]
    do sample = 1, samples
      do step = 1, steps
        speed = speed - dt*place/sqrt(sum(place**2))**3
        place = place + dt*speed
      end do
      track(sample) = place(1)
    end do
  end subroutine follow
end program tasks
