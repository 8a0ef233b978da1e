! Gravitating particles, with the forces summed over all pairs.  Input: n nsteps.
program nbody
  implicit none
  double precision, parameter :: dt = 1.0d-3, softening = 1.0d-2
  double precision, allocatable :: x(:), y(:), z(:), vx(:), vy(:), vz(:), mass(:)
!HPF$ DISTRIBUTE x(BLOCK)
!HPF$ ALIGN (i) WITH x(i) :: y, z, vx, vy, vz, mass
  double precision :: ax, ay, az, dx, dy, dz, square, pull
  integer :: n, nsteps, step, i, j

  read(*,*) n, nsteps
  allocate(x(n))
  allocate(y(n), z(n), vx(n), vy(n), vz(n), mass(n))

  do i = 1, n
    x(i) = mod(7919 * i, 10007) / 10007.0d0
    y(i) = mod(4513 * i, 9973) / 9973.0d0
    z(i) = mod(2749 * i, 9949) / 9949.0d0
    mass(i) = (1.0d0 + mod(i, 5)) / (3 * n)
  end do
  vx = 0.0d0
  vy = 0.0d0
  vz = 0.0d0

  do step = 1, nsteps
    do i = 1, n
      ax = 0.0d0
      ay = 0.0d0
      az = 0.0d0
      do j = 1, n
        if (j /= i) then
          dx = x(j) - x(i)
          dy = y(j) - y(i)
          dz = z(j) - z(i)
          square = dx*dx + dy*dy + dz*dz + softening
          pull = mass(j) / (square * sqrt(square))
          ax = ax + pull * dx
          ay = ay + pull * dy
          az = az + pull * dz
        end if
      end do
      vx(i) = vx(i) + dt * ax
      vy(i) = vy(i) + dt * ay
      vz(i) = vz(i) + dt * az
    end do
    x = x + dt * vx
    y = y + dt * vy
    z = z + dt * vz
  end do

  write(*,'(a,es18.10)') 'kinetic energy ', 0.5d0 * sum(mass * (vx**2 + vy**2 + vz**2))
  write(*,'(a,es18.10)') 'inertia        ', sum(mass * (x**2 + y**2 + z**2))
end program nbody
