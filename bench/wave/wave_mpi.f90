! Acoustic waves in a 2-D medium with an eighth-order stencil, in MPI: a block of
! columns per rank.  Input: nx ny nsteps.
program wave_mpi
  use mpi
  implicit none
  double precision, parameter :: c0 = -205.0d0 / 36, c1 = 1.6d0, c2 = -0.2d0, &
                                 c3 = 8.0d0 / 315, c4 = -1.0d0 / 560
  double precision, allocatable :: old(:,:), now(:,:), new(:,:), speed(:,:)
  double precision :: part, checksum
  integer :: nx, ny, nsteps, step, i, j
  integer :: rank, nranks, left, right, jlo, jhi, edge, input(3), req(4), ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 3, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  nx = input(1)
  ny = input(2)
  nsteps = input(3)
  if (ny < 4 * nranks) error stop 'fewer than four columns per rank'

  jlo = 1 + rank * ny / nranks
  jhi = (rank + 1) * ny / nranks
  left = merge(rank - 1, MPI_PROC_NULL, rank > 0)
  right = merge(rank + 1, MPI_PROC_NULL, rank < nranks - 1)
  edge = 4 * (nx + 8)
  allocate(now(-3:nx+4,jlo-4:jhi+4), old(-3:nx+4,jlo:jhi), new(-3:nx+4,jlo:jhi), speed(nx,jlo:jhi))

  now = 0.0d0
  new = 0.0d0
  do j = jlo, jhi
    do i = 1, nx
      now(i,j) = mod(i*i + 3*j*j + i*j, 107) / 107.0d0 - 0.5d0
      speed(i,j) = 0.1d0 + 0.005d0 * mod(2*i + 5*j, 13)
    end do
  end do
  old = now(:,jlo:jhi)

  do step = 1, nsteps
    call MPI_Irecv(now(-3,jlo-4), edge, MPI_DOUBLE_PRECISION, left, 1, MPI_COMM_WORLD, req(1), ierr)
    call MPI_Irecv(now(-3,jhi+1), edge, MPI_DOUBLE_PRECISION, right, 2, MPI_COMM_WORLD, req(2), ierr)
    call MPI_Isend(now(-3,jhi-3), edge, MPI_DOUBLE_PRECISION, right, 1, MPI_COMM_WORLD, req(3), ierr)
    call MPI_Isend(now(-3,jlo), edge, MPI_DOUBLE_PRECISION, left, 2, MPI_COMM_WORLD, req(4), ierr)
    call MPI_Waitall(4, req, MPI_STATUSES_IGNORE, ierr)
    call advance(nx, jlo, jhi, old, now, speed, new)
    old = now(:,jlo:jhi)
    now(:,jlo:jhi) = new
  end do

  part = 0.0d0
  do j = jlo, jhi
    do i = 1, nx
      part = part + (1 + mod(7*i + 13*j, 17)) * now(i,j)**2
    end do
  end do
  call MPI_Reduce(part, checksum, 1, MPI_DOUBLE_PRECISION, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) write(*,'(a,es18.10)') 'checksum ', checksum
  call MPI_Finalize(ierr)

contains

  subroutine advance(nx, jlo, jhi, old, now, speed, new)
    integer, intent(in) :: nx, jlo, jhi
    double precision, intent(in) :: old(-3:nx+4,jlo:jhi), now(-3:nx+4,jlo-4:jhi+4), speed(nx,jlo:jhi)
    double precision, intent(inout) :: new(-3:nx+4,jlo:jhi)
    double precision :: curve
    integer :: i, j

    do j = jlo, jhi
      do i = 1, nx
        curve = c0 * now(i,j) &
              + c1 * (now(i-1,j) + now(i+1,j) + now(i,j-1) + now(i,j+1)) &
              + c2 * (now(i-2,j) + now(i+2,j) + now(i,j-2) + now(i,j+2)) &
              + c3 * (now(i-3,j) + now(i+3,j) + now(i,j-3) + now(i,j+3)) &
              + c4 * (now(i-4,j) + now(i+4,j) + now(i,j-4) + now(i,j+4))
        new(i,j) = 2.0d0 * now(i,j) - old(i,j) + speed(i,j) * curve
      end do
    end do
  end subroutine advance

end program wave_mpi
