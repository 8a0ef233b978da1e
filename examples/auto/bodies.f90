! Gravitating bodies in a module, with array syntax inside the loop over pairs.
module system
  implicit none
  real(8), allocatable :: position(:, :), velocity(:, :), mass(:)
contains
  subroutine accelerate(dt, energy)
    real(8), intent(in) :: dt
    real(8), intent(out) :: energy
    real(8) :: pull(3), d(3), r
    integer :: i, j
    energy = 0
    do i = 1, size(mass)
      pull = 0
      do j = 1, size(mass)
        if (j == i) cycle
        d = position(:, j) - position(:, i)
        r = sqrt(dot_product(d, d) + 0.01d0)
        pull = pull + mass(j) * d / r**3
        energy = energy - mass(i) * mass(j) / r / 2
      end do
      velocity(:, i) = velocity(:, i) + dt * pull
    end do
  end subroutine
end module

program bodies
  use system
  implicit none
  integer :: n, steps, step, i
  real(8) :: energy

  read *, n, steps
  allocate (position(3, n), velocity(3, n), mass(n))
  do i = 1, n
    position(:, i) = [mod(7 * i, 31), mod(11 * i, 37), mod(13 * i, 41)] + 1d-3 * i
  end do
  velocity = 0
  mass = 1d0 / n
  do step = 1, steps
    call accelerate(0.1d0, energy)
    position = position + 0.1d0 * velocity
    print '(i4, 2es18.10)', step, energy, sum(velocity**2)
  end do
end program
