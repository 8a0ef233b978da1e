! Conjugate gradients on a sparse matrix in compressed rows, in MPI: a block of
! rows per rank, with local column numbers and a precomputed halo.
! Input: nx ny niter nrhs.
include '../halos.inc'

program csr_mpi
  use mpi
  use halos
  implicit none
  integer, allocatable :: first(:), column(:)
  double precision, allocatable :: value(:), p(:), x(:), r(:), q(:)
  double precision :: alpha, beta, rho, rho_old, pq, s, checksum
  integer :: nx, ny, niter, nrhs, n, entries, rhs, iter, i, k, count, neighbours(8)
  integer :: rank, before, input(4), ierr
  type(halo) :: ghosts

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 4, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  nx = input(1)
  ny = input(2)
  niter = input(3)
  nrhs = input(4)
  before = block_start(nx * ny, rank)
  n = block_start(nx * ny, rank + 1) - before

  allocate(first(n+1))
  first(1) = 1
  do i = 1, n
    call find_neighbours(nx, ny, before + i, count, neighbours)
    first(i+1) = first(i) + count + 1
  end do
  allocate(column(first(n+1) - 1), value(first(n+1) - 1))
  do i = 1, n
    call find_neighbours(nx, ny, before + i, count, neighbours)
    k = first(i)
    column(k) = before + i
    value(k) = count + 0.001d0
    column(k+1:k+count) = neighbours(:count)
    value(k+1:k+count) = -1.0d0
  end do
  call localize(ghosts, nx * ny, size(column), column)
  allocate(p(n + ghosts%count), x(n), r(n), q(n))

  checksum = 0.0d0
  do rhs = 1, nrhs
    forall (i = 1:n) r(i) = mod((36 + rhs) * mod(before + i, 1009), 101) / 101.0d0 - 0.4d0
    x = 0.0d0
    p(:n) = r
    rho = global_sum(sum(r * r))

    do iter = 1, niter
      call gather(ghosts, p)
      pq = 0.0d0
      do i = 1, n
        s = 0.0d0
        do k = first(i), first(i+1) - 1
          s = s + value(k) * p(column(k))
        end do
        q(i) = s
        pq = pq + p(i) * s
      end do
      alpha = rho / global_sum(pq)
      rho_old = rho
      rho = 0.0d0
      do i = 1, n
        x(i) = x(i) + alpha * p(i)
        r(i) = r(i) - alpha * q(i)
        rho = rho + r(i)**2
      end do
      rho = global_sum(rho)
      beta = rho / rho_old
      p(:n) = r + beta * p(:n)
    end do

    do i = 1, n
      checksum = checksum + (1 + mod(before + i, 17)) * abs(x(i))
    end do
  end do
  checksum = global_sum(checksum)
  call MPI_Reduce(size(column), entries, 1, MPI_INTEGER, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  if (rank == 0) then
    write(*,'(a,i12)') 'entries  ', entries
    write(*,'(a,es14.6)') 'residual ', sqrt(rho)
    write(*,'(a,es14.6)') 'checksum ', checksum
  end if
  call MPI_Finalize(ierr)

contains

  ! The nodes that share an edge with a node.
  pure subroutine find_neighbours(nx, ny, node, count, neighbours)
    integer, intent(in) :: nx, ny, node
    integer, intent(out) :: count, neighbours(8)
    integer :: i, j, di, dj

    i = mod(node - 1, nx)
    j = (node - 1) / nx
    count = 0
    neighbours = 0
    do dj = max(-1, -j), min(1, ny - 1 - j)
      do di = max(-1, -i), min(1, nx - 1 - i)
        if (di == 0 .and. dj == 0) cycle
        if (di * dj /= 0 .and. di * dj /= slope(min(i, i + di), min(j, j + dj))) cycle
        count = count + 1
        neighbours(count) = node + di + nx * dj
      end do
    end do
  end subroutine find_neighbours

  ! Whether the diagonal of a cell rises (1) or falls (-1).
  pure integer function slope(i, j)
    integer, intent(in) :: i, j

    slope = merge(1, -1, mod(mod(i, 97)**2 + mod(j, 89) * (7 + mod(i, 13)), 11) < 5)
  end function slope

end program csr_mpi
