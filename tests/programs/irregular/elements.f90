! Finite elements on a mesh that a map distributes: records of several unknowns,
! connectivity through a work array, a routine for each element, and colours.
! test: gfortran for the order of stores through a vector subscript with repeats
module mesh
  implicit none
  integer, parameter :: nx = 7, nodes = nx * nx, cells = (nx - 1)**2
contains
  pure subroutine element_force(corner, force)
    real(8), intent(in) :: corner(3,4)
    real(8), intent(out) :: force(3,4)
    force = cshift(corner, 1, 2) - corner
  end subroutine

  subroutine assemble(conn, active, u, f)
    integer, intent(in) :: conn(:,:)
    logical, intent(in) :: active(:)
    real(8), intent(in) :: u(:,:)
    real(8), intent(inout) :: f(:,:)
    real(8) :: corner(3,4), force(3,4)
    integer :: e, a, ids(4)
    do e = 1, size(conn, 2)
      if (.not. active(e)) cycle
      ids = conn(:,e)
      corner = u(:,ids)
      call element_force(corner, force)
      do a = 1, 4
        f(:,ids(a)) = f(:,ids(a)) + force(:,a)
      end do
    end do
  end subroutine
end module

program elements
  use mesh
  implicit none
  integer :: conn(4,cells), owner(nodes), cell_owner(cells), order(cells), first(5)
  logical :: active(cells)
  real(8) :: u(3,nodes), f(3,nodes), mass(nodes), peak
  integer :: e, i, k, c, t, at, ids(4)
  real(8), parameter :: weights(4) = [0.5d0, 0.25d0, 1d0, 2d0]
!HPF$ PROCESSORS p(0:2)
!HPF$ TEMPLATE, DYNAMIC, DISTRIBUTE(BLOCK) :: points(nodes)
!HPF$ ALIGN (*,i) WITH points(i) :: u, f
!HPF$ ALIGN mass(i) WITH points(i)
!HPF$ DYNAMIC conn
!HPF$ DISTRIBUTE conn(*,BLOCK)
!HPF$ ALIGN active(e) WITH conn(*,e)
!HPF$ DISTRIBUTE (BLOCK) :: owner, order
  do e = 1, cells
    k = e + (e - 1) / (nx - 1)
    conn(:,e) = [k, k + 1, k + nx + 1, k + nx]
    active(e) = mod(e, 5) /= 0
    cell_owner(e) = mod(k - 1, nx) * 3 / nx
    order(e) = 1 + mod(7 * e, cells)
  end do
  forall (i = 1:nodes) owner(i) = mod(i - 1, nx) * 3 / nx
!HPF$ REDISTRIBUTE points(INDIRECT(owner)) ONTO p
!HPF$ REDISTRIBUTE conn(*,INDIRECT(cell_owner)) ONTO p
  do i = 1, nodes
    u(:,i) = [mod(i, 3), mod(i * i, 7), i]
    mass(i) = 0
  end do
  first = [1, 4, 20, 20, cells + 1]
  do t = 1, 3
    f = 0
    call assemble(conn, active, u, f)
    do e = 1, cells
      ids = conn(:,e)
      if (mod(e, 4) == 0) ids(2) = ids(4)
      f(:,ids) = f(:,ids) - spread(weights, 1, 3)
      mass(ids) = mass(ids) + e * weights
    end do
    do c = 1, 4
      do k = first(c), first(c+1) - 1
        e = order(k)
        mass(conn(1,e)) = mass(conn(1,e)) + c
      end do
    end do
    do i = 1, nodes
      if (mass(i) > 0) u(:,i) = u(:,i) + f(:,i) / 4
    end do
    peak = -1
    do i = 1, nodes
      if (abs(f(2,i)) > peak) then
        peak = abs(f(2,i))
        at = i
      end if
    end do
    u(1,at) = u(3,5)
    active(3 * t) = .false.
    print '(3f12.4,i4)', sum(u**2), sum(mass), peak, at
  end do
  print '(7f9.4)', u(1,:)
end program
