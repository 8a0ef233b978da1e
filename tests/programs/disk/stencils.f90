! Time steps, a pipeline, reductions and a transposition on arrays in several layouts on disk.
module fields
  implicit none
  integer, parameter :: n = 150
  real(8) :: u(n,n), v(n,n)
!HPF$ DISTRIBUTE u(BLOCK,BLOCK)
!HPF$ ALIGN v(i,j) WITH u(i,j)
!HPF$ OUT_OF_CORE u, v
contains
  subroutine relax(to, from)
    real(8), intent(inout) :: to(:,:)
    real(8), intent(in) :: from(:,:)
    to(2:n-1,2:n-1) = (from(:n-2,2:n-1) + from(3:,2:n-1) + from(2:n-1,:n-2) + from(2:n-1,3:))/4
  end subroutine
end module

program stencils
  use fields
  implicit none
  real(8), allocatable :: cube(:,:,:)
  integer :: dealt(n,n), small(n), i, j, k, step
!HPF$ DISTRIBUTE dealt(*,CYCLIC(3))
!HPF$ DISTRIBUTE small(BLOCK)
!HPF$ OUT_OF_CORE cube, dealt
  forall (i = 1:n, j = 1:n) u(i,j) = mod(3*i + j*j, 64)
  v = u
  do step = 1, 6
    call relax(v, u)
    call relax(u, v)
    u(1,:) = u(2,:)
  end do
  do j = 2, n
    do i = 2, n
      v(i,j) = max(v(i-1,j), v(i,j-1))/2 + u(i,j)
    end do
  end do
  u = transpose(u) + cshift(v, 7, 2)
  dealt = int(u)
  small = sum(dealt, 1)
  print '(3f14.5,3i8)', maxval(u), minval(v), u(n/2,n/3), maxloc(dealt), small(77)

  do step = 1, 2
    allocate (cube(30,0:20,40*step))
    forall (i = 1:30, j = 0:20, k = 1:40*step) cube(i,j,k) = mod(i + j*k, 9)
    cube(:,:,2:) = cube(:,:,2:) + cube(:,:,:40*step-1)
    print '(2f12.1)', sum(cube), cube(3,4,5)
    deallocate (cube)
  end do
end program stencils
