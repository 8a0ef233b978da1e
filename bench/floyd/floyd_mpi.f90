! Shortest paths between all pairs of vertices, in MPI: a block of columns per rank.
! Input: n ngraphs.
program floyd_mpi
  use mpi
  implicit none
  integer, allocatable :: path(:,:), column(:)
  integer :: n, ngraphs, graph, i, j, k, onward
  integer :: rank, nranks, width, owner, jlo, jhi, input(2), ierr
  integer(8) :: part, checksum

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  n = input(1)
  ngraphs = input(2)
  width = (n + nranks - 1) / nranks
  jlo = 1 + rank * width
  jhi = min(n, jlo + width - 1)
  allocate(path(n,jlo:jhi), column(n))
  part = 0

  do graph = 1, ngraphs
    do j = jlo, jhi
      do i = 1, n
        path(i,j) = 1 + mod(i*i + 3*j*j + 11*i*j + graph, 9973)
      end do
      path(j,j) = 0
    end do

    do k = 1, n
      owner = (k - 1) / width
      if (rank == owner) column = path(:,k)
      call MPI_Bcast(column, n, MPI_INTEGER, owner, MPI_COMM_WORLD, ierr)
      do j = jlo, jhi
        onward = path(k,j)
        do i = 1, n
          path(i,j) = min(path(i,j), column(i) + onward)
        end do
      end do
    end do

    do j = jlo, jhi
      do i = 1, n
        part = part + (1 + mod(7*i + 13*j, 17)) * path(i,j)
      end do
    end do
  end do

  call MPI_Reduce(part, checksum, 1, MPI_INTEGER8, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) write(*,'(a,i18)') 'checksum ', checksum
  call MPI_Finalize(ierr)
end program floyd_mpi
