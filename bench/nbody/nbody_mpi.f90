! Gravitating particles, in MPI: each rank moves a block of them, and all positions
! are gathered at each step.  Input: n nsteps.
program nbody_mpi
  use mpi
  implicit none
  double precision, parameter :: dt = 1.0d-3, softening = 1.0d-2
  double precision, allocatable :: x(:), y(:), z(:), vx(:), vy(:), vz(:), mass(:)
  double precision :: ax, ay, az, dx, dy, dz, square, pull, part(2), total(2)
  integer, allocatable :: counts(:), starts(:)
  integer :: n, nsteps, step, i, j
  integer :: rank, nranks, lo, hi, r, input(2), ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  n = input(1)
  nsteps = input(2)
  starts = [(r * n / nranks, r = 0, nranks - 1)]
  counts = [((r + 1) * n / nranks, r = 0, nranks - 1)] - starts
  lo = starts(rank+1) + 1
  hi = starts(rank+1) + counts(rank+1)
  allocate(x(n), y(n), z(n), mass(n), vx(lo:hi), vy(lo:hi), vz(lo:hi))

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
    do i = lo, hi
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
    call move(x, vx)
    call move(y, vy)
    call move(z, vz)
  end do

  part(1) = 0.5d0 * sum(mass(lo:hi) * (vx**2 + vy**2 + vz**2))
  part(2) = sum(mass(lo:hi) * (x(lo:hi)**2 + y(lo:hi)**2 + z(lo:hi)**2))
  call MPI_Reduce(part, total, 2, MPI_DOUBLE_PRECISION, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) then
    write(*,'(a,es18.10)') 'kinetic energy ', total(1)
    write(*,'(a,es18.10)') 'inertia        ', total(2)
  end if
  call MPI_Finalize(ierr)

contains

  subroutine move(place, velocity)
    double precision, intent(inout) :: place(n)
    double precision, intent(in) :: velocity(lo:hi)

    place(lo:hi) = place(lo:hi) + dt * velocity
    call MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, place, counts, starts, &
                        MPI_DOUBLE_PRECISION, MPI_COMM_WORLD, ierr)
  end subroutine move

end program nbody_mpi
