! Maxwell's equations in a 2-D cavity by Yee's scheme, in MPI: a block of columns
! per rank.  Input: nx ny nsteps.
program fdtd_mpi
  use mpi
  implicit none
  real, parameter :: courant = 0.5
  real, allocatable :: ez(:,:), hx(:,:), hy(:,:), ce(:,:)
  double precision :: part(2), total(2)
  integer :: nx, ny, nsteps, step, i, j
  integer :: rank, nranks, left, right, jlo, jhi, first, last, input(3), ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 3, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  nx = input(1)
  ny = input(2)
  nsteps = input(3)
  if (ny < nranks) error stop 'more ranks than columns'

  jlo = 1 + rank * ny / nranks
  jhi = (rank + 1) * ny / nranks
  first = max(jlo, 2)
  last = min(jhi, ny - 1)
  left = merge(rank - 1, MPI_PROC_NULL, rank > 0)
  right = merge(rank + 1, MPI_PROC_NULL, rank < nranks - 1)
  allocate(ez(nx,jlo:jhi+1), hx(nx,jlo-1:jhi), hy(nx-1,jlo:jhi), ce(nx,jlo:jhi))

  forall (i = 1:nx, j = jlo:jhi)
    ez(i,j) = mod(i*i + 2*j*j + i*j, 64) / 64.0 - 0.5
    ce(i,j) = 0.25 * 0.5**mod(i / 16 + j / 16, 2)
  end forall
  hx = 0.0
  hy = 0.0

  do step = 1, nsteps
    call MPI_Sendrecv(ez(1,jlo), nx, MPI_REAL, left, 1, ez(1,jhi+1), nx, MPI_REAL, right, 1, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
    hx(:,jlo:last) = hx(:,jlo:last) - courant * (ez(:,jlo+1:last+1) - ez(:,jlo:last))
    hy = hy + courant * (ez(2:nx,jlo:jhi) - ez(1:nx-1,jlo:jhi))
    call MPI_Sendrecv(hx(1,jhi), nx, MPI_REAL, right, 2, hx(1,jlo-1), nx, MPI_REAL, left, 2, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
    ez(2:nx-1,first:last) = ez(2:nx-1,first:last) + ce(2:nx-1,first:last) * &
        ((hy(2:nx-1,first:last) - hy(1:nx-2,first:last)) &
         - (hx(2:nx-1,first:last) - hx(2:nx-1,first-1:last-1)))
    if (jlo <= ny / 3 .and. ny / 3 <= jhi) ez(nx/3,ny/3) = ez(nx/3,ny/3) + mod(step, 8) - 3.5
  end do

  part(1) = sum(dble(ez(:,jlo:jhi))**2)
  part(2) = sum(dble(hx(:,jlo:last))**2) + sum(dble(hy)**2)
  call MPI_Reduce(part, total, 2, MPI_DOUBLE_PRECISION, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) then
    write(*,'(a,es18.10)') 'electric energy ', total(1)
    write(*,'(a,es18.10)') 'magnetic energy ', total(2)
  end if
  call MPI_Finalize(ierr)
end program fdtd_mpi
