! Explicit diffusion over the edges of an unstructured mesh, in MPI: a block of
! nodes and their edges per rank, with local node numbers and a precomputed halo.
! Input: nodes reach nsteps.
include '../halos.inc'

program edges_mpi
  use mpi
  use halos
  implicit none
  integer, allocatable :: ends(:,:)
  double precision, allocatable :: weight(:), u(:), residual(:)
  double precision :: energy, checksum
  integer :: nodes, reach, nsteps, step, e, i, n1
  integer :: rank, before, n, global, input(3), ierr
  type(halo) :: ghosts

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  if (rank == 0) read(*,*) input
  call MPI_Bcast(input, 3, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  nodes = input(1)
  reach = input(2)
  nsteps = input(3)
  before = block_start(nodes, rank)
  n = block_start(nodes, rank + 1) - before

  allocate(ends(2,3*n), weight(3*n))
  do e = 1, 3 * n
    global = 3 * before + e
    n1 = (global + 2) / 3
    ends(1,e) = n1
    ends(2,e) = 1 + mod(n1 + mod(mod(global, 40009)**2, reach), nodes)
    weight(e) = 0.01d0 + 0.001d0 * mod(global, 23)
  end do
  call localize(ghosts, nodes, size(ends), ends)
  allocate(u(n + ghosts%count), residual(n + ghosts%count))
  do i = 1, n
    u(i) = mod((before + i) / 50, 97) + mod(before + i, 7)
    residual(i) = 0.0d0
  end do

  do step = 1, nsteps
    call gather(ghosts, u)
    residual(n+1:) = 0.0d0
    call add_fluxes(3 * n, ends, weight, u, residual)
    call add_back(ghosts, residual)
    do i = 1, n
      u(i) = u(i) + residual(i)
      residual(i) = 0.0d0
    end do
  end do

  energy = 0.0d0
  checksum = 0.0d0
  do i = 1, n
    energy = energy + u(i)**2
    checksum = checksum + (1 + mod(before + i, 17)) * u(i)
  end do
  energy = global_sum(energy)
  checksum = global_sum(checksum)
  if (rank == 0) then
    write(*,'(a,es18.10)') 'energy   ', energy
    write(*,'(a,es18.10)') 'checksum ', checksum
  end if
  call MPI_Finalize(ierr)

contains

  subroutine add_fluxes(count, ends, weight, u, residual)
    integer, intent(in) :: count, ends(2,count)
    double precision, intent(in) :: weight(count), u(*)
    double precision, intent(inout) :: residual(*)
    double precision :: flux
    integer :: e, n1, n2

    do e = 1, count
      n1 = ends(1,e)
      n2 = ends(2,e)
      flux = weight(e) * (u(n2) - u(n1))
      residual(n1) = residual(n1) + flux
      residual(n2) = residual(n2) - flux
    end do
  end subroutine add_fluxes

end program edges_mpi
