! Red-black over-relaxation for the 2-D Poisson equation, in MPI: a block of
! columns per rank.  Input: nx ny nsteps.
program redblack_mpi
  use mpi
  implicit none
  double precision, parameter :: omega = 1.5d0
  double precision, allocatable :: u(:,:), f(:,:)
  double precision :: part, total, history
  integer :: nx, ny, nsteps, step, color, i, j
  integer :: rank, nranks, left, right, jlo, jhi, input(3), req(4), ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 3, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  nx = input(1)
  ny = input(2)
  nsteps = input(3)
  if (ny - 2 < nranks) error stop 'more ranks than interior columns'

  jlo = 2 + rank * (ny - 2) / nranks
  jhi = 1 + (rank + 1) * (ny - 2) / nranks
  left = merge(rank - 1, MPI_PROC_NULL, rank > 0)
  right = merge(rank + 1, MPI_PROC_NULL, rank < nranks - 1)
  allocate(u(nx,jlo-1:jhi+1), f(nx,jlo-1:jhi+1))

  do j = jlo - 1, jhi + 1
    do i = 1, nx
      u(i,j) = mod(i*i + 5*j*j + i*j, 103) / 103.0d0
      f(i,j) = 1.0d-3 * mod(3*i + 7*j, 11)
    end do
  end do

  history = 0.0d0
  do step = 1, nsteps
    do color = 0, 1
      do j = jlo, jhi
        do i = 2 + mod(j + color, 2), nx - 1, 2
          u(i,j) = (1.0d0 - omega) * u(i,j) &
                 + 0.25d0 * omega * (u(i-1,j) + u(i+1,j) + u(i,j-1) + u(i,j+1) + f(i,j))
        end do
      end do
      call MPI_Irecv(u(1,jlo-1), nx, MPI_DOUBLE_PRECISION, left, 1, MPI_COMM_WORLD, req(1), ierr)
      call MPI_Irecv(u(1,jhi+1), nx, MPI_DOUBLE_PRECISION, right, 2, MPI_COMM_WORLD, req(2), ierr)
      call MPI_Isend(u(1,jhi), nx, MPI_DOUBLE_PRECISION, right, 1, MPI_COMM_WORLD, req(3), ierr)
      call MPI_Isend(u(1,jlo), nx, MPI_DOUBLE_PRECISION, left, 2, MPI_COMM_WORLD, req(4), ierr)
      call MPI_Waitall(4, req, MPI_STATUSES_IGNORE, ierr)
    end do
    if (mod(step, 25) == 0) then
      part = 0.0d0
      do j = jlo, jhi
        do i = 2, nx - 1
          part = part + (u(i-1,j) + u(i+1,j) + u(i,j-1) + u(i,j+1) + f(i,j) - 4.0d0 * u(i,j))**2
        end do
      end do
      call MPI_Allreduce(part, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, ierr)
      history = history + sqrt(total)
    end if
  end do

  part = 0.0d0
  do j = jlo, jhi
    do i = 2, nx - 1
      part = part + (1 + mod(7*i + 13*j, 17)) * u(i,j)
    end do
  end do
  call MPI_Reduce(part, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) then
    write(*,'(a,es18.10)') 'residual sum ', history
    write(*,'(a,es18.10)') 'checksum     ', total
  end if
  call MPI_Finalize(ierr)
end program redblack_mpi
