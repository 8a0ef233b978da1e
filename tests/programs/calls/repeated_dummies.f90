! Dummies that come again with the same bounds and directives, between remappings of their actuals;
! faces that lie in long strided runs; and a copy whose source has valid halos at every other step.
module steps
  implicit none
contains
  subroutine relax(n, m, old, new)
    integer, intent(in) :: n, m
    real(8), intent(in) :: old(n,m,m)
    real(8), intent(inout) :: new(n,m,m)
!HPF$ DISTRIBUTE old(*,BLOCK,BLOCK)
!HPF$ ALIGN new(i,j,k) WITH old(i,j,k)
    new(2:n-1,2:m-1,2:m-1) = (old(1:n-2,2:m-1,2:m-1) + old(2:n-1,1:m-2,2:m-1) &
        + old(2:n-1,3:m,2:m-1) + old(2:n-1,2:m-1,1:m-2) + 4 * old(2:n-1,2:m-1,3:m)) / 8
  end subroutine relax

  subroutine add_transposed(from, to)
    real(8), intent(in) :: from(:,:,:)
    real(8), intent(inout) :: to(:,:,:)
!HPF$ DISTRIBUTE from(*,BLOCK,BLOCK)
!HPF$ ALIGN to(i,j,k) WITH from(i,k,j)
    to(1,:,:) = to(1,:,:) + from(2,:,:) / 4
  end subroutine add_transposed
end module steps

program repeated_dummies
  use steps
  implicit none
  integer, parameter :: n = 136, m = 24
  real(8) :: a(n,m,m), b(n,m,m), slope
!HPF$ DYNAMIC a, b
!HPF$ DISTRIBUTE (*,BLOCK,BLOCK) :: a, b
  integer :: step, i, j, k

  forall (i = 1:n, j = 1:m, k = 1:m) a(i,j,k) = mod(i + 3*j*j + 7*k*j, 23)
  b = a
  do step = 1, 12
    call relax(n, m, a, b)
    slope = 0
    if (mod(step, 2) == 0) slope = sum(abs(b(:,:,2:) - b(:,:,:m-1)))
    a = b
    if (mod(step, 2) == 0) slope = slope + maxval(abs(b(:,:,2:) - b(:,:,:m-1)))
    if (mod(step, 4) == 0) call add_transposed(b, a)
    if (step == 6) then
!HPF$ REDISTRIBUTE b(*,*,CYCLIC)
    else if (step == 9) then
!HPF$ REDISTRIBUTE b(*,BLOCK,BLOCK)
    end if
    print '(i3,2es18.10)', step, slope, sum(a(:,:,2:) * b(:,:,:m-1))
  end do
end program repeated_dummies
