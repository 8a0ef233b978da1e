! Right-looking Cholesky factorization, in MPI: columns are dealt out in turn.  Input: n nmat.
program cholesky_mpi
  use mpi
  implicit none
  double precision, allocatable :: a(:,:), column(:)
  double precision :: part, checksum
  integer :: n, nmat, mat, i, j, k
  integer :: rank, nranks, owner, ncols, done, c, input(2), ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  n = input(1)
  nmat = input(2)
  ncols = (n - rank + nranks - 1) / nranks
  allocate(a(n,ncols), column(n))
  part = 0.0d0

  do mat = 1, nmat
    do c = 1, ncols
      j = (c - 1) * nranks + rank + 1
      do i = j, n
        a(i,c) = mod(i*i + j*j + i*j + mat, 109) / 109.0d0 - 0.5d0
      end do
      a(j,c) = a(j,c) + n
    end do

    done = 0
    do k = 1, n
      owner = mod(k - 1, nranks)
      if (rank == owner) then
        done = done + 1
        a(k,done) = sqrt(a(k,done))
        a(k+1:n,done) = a(k+1:n,done) / a(k,done)
        column(k:n) = a(k:n,done)
      end if
      call MPI_Bcast(column(k), n - k + 1, MPI_DOUBLE_PRECISION, owner, MPI_COMM_WORLD, ierr)
      do c = done + 1, ncols
        j = (c - 1) * nranks + rank + 1
        do i = j, n
          a(i,c) = a(i,c) - column(i) * column(j)
        end do
      end do
    end do

    do c = 1, ncols
      j = (c - 1) * nranks + rank + 1
      do i = j, n
        part = part + (1 + mod(7*i + 13*j, 17)) * abs(a(i,c))
      end do
    end do
  end do

  call MPI_Reduce(part, checksum, 1, MPI_DOUBLE_PRECISION, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) write(*,'(a,es18.10)') 'checksum ', checksum
  call MPI_Finalize(ierr)
end program cholesky_mpi
