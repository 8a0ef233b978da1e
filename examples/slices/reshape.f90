! Arrays that take another shape at a call: a matrix that is declared at its largest and used as a
! smaller one, and the parts of a work array that is allocated anew for each size.
! test: options -O1
program reshape_at_calls
  implicit none
  real(8) :: grid(400, 400)
  real(8), allocatable :: work(:)
  real(8), external :: energy
  integer :: n, steps, round, step

  read (*, *) n, steps
  do round = 1, 2
    allocate (work(3 * n * n + 1))
    work(1) = 0.125d0
    call start(n, grid)
    do step = 1, steps
      call gradients(n, grid, work(2))
      call descend(n, work(1), work(2), work(2 + n * n), grid)
    end do
    do while (energy(n, grid) > 5d5)
      call halve(n * n, grid)
    end do
    print '(i5, 3es17.8)', n, energy(n, grid), grid(7, 3), sum(work(n + 3:n + 9))
    deallocate (work)
    n = n + 17
  end do
end program

subroutine start(n, u)
  integer :: n
  real(8) :: u(n, n)
  do j = 1, n
    do i = 1, n
      u(i, j) = mod(i * i + 3 * j, 23)
    end do
  end do
end subroutine

subroutine gradients(n, u, g)
  integer :: n
  real(8) :: u(n, n), g(n, n, 2)
  g(:, :, 1) = cshift(u, 1, 1) - u
  g(:, :, 2) = cshift(u, 1, 2) - u
end subroutine

subroutine descend(n, rate, gx, gy, u)
  integer :: n
  real(8) :: rate, gx(n, n), gy(n, n), u(n, n)
  u(2:, 2:) = u(2:, 2:) + rate * (gx(2:, 2:) - gx(:n - 1, 2:) + gy(2:, 2:) - gy(2:, :n - 1))
end subroutine

subroutine halve(n, x)
  integer :: n
  real(8) :: x(n)
  x = x / 2
end subroutine

real(8) function energy(n, u)
  integer :: n
  real(8) :: u(n, n)
  energy = sum(u**2)
end function
