! Conway's game of life on a torus, in MPI: a block of columns per rank.  Input: nx ny nsteps.
program life_mpi
  use mpi
  implicit none
  integer, allocatable :: cells(:,:), next(:,:)
  integer :: nx, ny, nsteps, step, i, j, around
  integer :: rank, nranks, left, right, jlo, jhi, input(3), req(4), ierr
  integer(8) :: part(2), total(2)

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
  left = modulo(rank - 1, nranks)
  right = modulo(rank + 1, nranks)
  allocate(cells(0:nx+1,jlo-1:jhi+1), next(nx,jlo:jhi))

  cells = 0
  do j = jlo, jhi
    do i = 1, nx
      if (mod(mod(i*i + 7*j*j + 3*i*j, 1009), 3) == 0) cells(i,j) = 1
    end do
  end do

  do step = 1, nsteps
    cells(0,jlo:jhi) = cells(nx,jlo:jhi)
    cells(nx+1,jlo:jhi) = cells(1,jlo:jhi)
    call MPI_Irecv(cells(0,jlo-1), nx + 2, MPI_INTEGER, left, 1, MPI_COMM_WORLD, req(1), ierr)
    call MPI_Irecv(cells(0,jhi+1), nx + 2, MPI_INTEGER, right, 2, MPI_COMM_WORLD, req(2), ierr)
    call MPI_Isend(cells(0,jhi), nx + 2, MPI_INTEGER, right, 1, MPI_COMM_WORLD, req(3), ierr)
    call MPI_Isend(cells(0,jlo), nx + 2, MPI_INTEGER, left, 2, MPI_COMM_WORLD, req(4), ierr)
    call MPI_Waitall(4, req, MPI_STATUSES_IGNORE, ierr)
    do j = jlo, jhi
      do i = 1, nx
        around = cells(i-1,j-1) + cells(i,j-1) + cells(i+1,j-1) + cells(i-1,j) &
               + cells(i+1,j) + cells(i-1,j+1) + cells(i,j+1) + cells(i+1,j+1)
        if (around == 3 .or. around + cells(i,j) == 3) then
          next(i,j) = 1
        else
          next(i,j) = 0
        end if
      end do
    end do
    cells(1:nx,jlo:jhi) = next
  end do

  part = 0
  do j = jlo, jhi
    do i = 1, nx
      part(1) = part(1) + cells(i,j)
      part(2) = part(2) + (i + 3*j) * cells(i,j)
    end do
  end do
  call MPI_Reduce(part, total, 2, MPI_INTEGER8, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) then
    write(*,'(a,i18)') 'alive    ', total(1)
    write(*,'(a,i18)') 'checksum ', total(2)
  end if
  call MPI_Finalize(ierr)
end program life_mpi
