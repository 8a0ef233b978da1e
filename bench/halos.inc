! What the MPI versions of the irregular kernels share: nodes in blocks, and halos
! that are worked out once.  A vector holds a rank's own nodes, and then its ghosts.
module halos
  use mpi
  implicit none

  type halo
    integer :: own, count
    integer, allocatable :: peers(:), exports(:), export_start(:), ghost_start(:), requests(:)
    double precision, allocatable :: buffer(:)
  end type halo

contains

  ! The number of items, out of n, that lie on the ranks before this one.
  integer function block_start(n, rank)
    integer, intent(in) :: n, rank
    integer :: nranks, ierr

    call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
    block_start = min(n, rank * ((n + nranks - 1) / nranks))
  end function block_start

  ! Replaces global node numbers, out of n, by local ones.
  subroutine localize(h, n, count, nodes)
    type(halo), intent(out) :: h
    integer, intent(in) :: n, count
    integer, intent(inout) :: nodes(count)
    integer, allocatable :: slot(:), ghosts(:), wanted(:), offered(:)
    integer :: rank, nranks, before, peer, k, ierr

    call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
    call MPI_Comm_size(MPI_COMM_WORLD, nranks, ierr)
    before = block_start(n, rank)
    h%own = block_start(n, rank + 1) - before
    allocate(slot(minval(nodes):maxval(nodes)), source=0)
    do k = 1, count
      if (nodes(k) <= before .or. nodes(k) > before + h%own) slot(nodes(k)) = 1
    end do
    allocate(ghosts(sum(slot)), wanted(0:nranks-1), offered(0:nranks-1), source=0)
    h%count = 0
    do k = lbound(slot, 1), ubound(slot, 1)
      if (slot(k) == 0) then
        slot(k) = k - before
      else
        h%count = h%count + 1
        slot(k) = h%own + h%count
        ghosts(h%count) = k
        peer = (k - 1) / block_start(n, 1)
        wanted(peer) = wanted(peer) + 1
      end if
    end do
    do k = 1, count
      nodes(k) = slot(nodes(k))
    end do

    call MPI_Alltoall(wanted, 1, MPI_INTEGER, offered, 1, MPI_INTEGER, MPI_COMM_WORLD, ierr)
    allocate(h%ghost_start(0:nranks), h%export_start(0:nranks), source=0)
    do peer = 0, nranks - 1
      h%ghost_start(peer+1) = h%ghost_start(peer) + wanted(peer)
      h%export_start(peer+1) = h%export_start(peer) + offered(peer)
    end do
    allocate(h%exports(sum(offered)), h%buffer(sum(offered)), h%requests(2 * nranks))
    call MPI_Alltoallv(ghosts, wanted, h%ghost_start, MPI_INTEGER, &
                       h%exports, offered, h%export_start, MPI_INTEGER, MPI_COMM_WORLD, ierr)
    h%exports = h%exports - before
    h%peers = pack([(peer, peer = 0, nranks - 1)], wanted + offered > 0)
  end subroutine localize

  ! Fills the ghosts from their owners.
  subroutine gather(h, vector)
    type(halo), intent(inout) :: h
    double precision, intent(inout) :: vector(h%own + h%count)

    h%buffer(:) = vector(h%exports)
    call exchange(h%peers, h%requests, h%buffer, h%export_start, vector(h%own+1:), h%ghost_start)
  end subroutine gather

  ! Adds the ghosts to their owners' values.
  subroutine add_back(h, vector)
    type(halo), intent(inout) :: h
    double precision, intent(inout) :: vector(h%own + h%count)
    integer :: k

    call exchange(h%peers, h%requests, vector(h%own+1:), h%ghost_start, h%buffer, h%export_start)
    do k = 1, size(h%exports)
      vector(h%exports(k)) = vector(h%exports(k)) + h%buffer(k)
    end do
  end subroutine add_back

  subroutine exchange(peers, requests, from, from_start, to, to_start)
    integer, intent(in) :: peers(:), from_start(0:), to_start(0:)
    integer, intent(out) :: requests(:)
    double precision, asynchronous :: from(*), to(*)
    integer :: p, peer, length, count, ierr

    count = 0
    do p = 1, size(peers)
      peer = peers(p)
      length = to_start(peer+1) - to_start(peer)
      if (length > 0) then
        count = count + 1
        call MPI_Irecv(to(to_start(peer) + 1), length, MPI_DOUBLE_PRECISION, peer, 1, &
                       MPI_COMM_WORLD, requests(count), ierr)
      end if
      length = from_start(peer+1) - from_start(peer)
      if (length > 0) then
        count = count + 1
        call MPI_Isend(from(from_start(peer) + 1), length, MPI_DOUBLE_PRECISION, peer, 1, &
                       MPI_COMM_WORLD, requests(count), ierr)
      end if
    end do
    call MPI_Waitall(count, requests, MPI_STATUSES_IGNORE, ierr)
  end subroutine exchange

  function global_sum(mine) result(everyone)
    double precision, intent(in) :: mine
    double precision :: everyone
    integer :: ierr

    call MPI_Allreduce(mine, everyone, 1, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, ierr)
  end function global_sum

end module halos
