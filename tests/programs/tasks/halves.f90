! Tasks on sections of one array: by recursion, in array statements, and with uneven blocks.
module halving
  implicit none
contains
  recursive subroutine refine(x, depth, total)
    integer, intent(inout) :: x(:,:)
    integer, intent(in) :: depth
    integer, intent(out) :: total
    integer :: n, half, left, right, j, order(size(x, 2))
    n = size(x, 2)
    half = n/2
    x(:,2:) = mod(x(:,2:) + 3*x(:,:n-1), 1000)
    order = [(1 + mod(7*j, n), j = 1, n)]
    total = sum(x) + maxval(x(1,order)*order)
    if (depth == 0) return
!HPF$ TASK_REGION
!HPF$ ON HOME(x(:,:half)), RESIDENT
    call refine(x(:,:half), depth - 1, left)
!HPF$ ON HOME(x(:,half+1:)), RESIDENT
    call refine(x(:,half+1:), depth - 1, right)
!HPF$ END TASK_REGION
    total = total + left - 2*right
  end subroutine
end module

program halves
  use halving
  implicit none
  integer, parameter :: n = 48, sizes(4) = [5, 19, 20, 4]
  integer :: a(6,n), b(n), i, j, total, peaks(2)
!HPF$ DISTRIBUTE a(*,BLOCK)
!HPF$ DISTRIBUTE b(GEN_BLOCK(sizes))
  forall (i = 1:6, j = 1:n) a(i,j) = i*j
  call refine(a, 2, total)
  b = a(3,:)
  do i = 1, 2
!HPF$ TASK_REGION
!HPF$ ON HOME(b(1:24)) BEGIN
    b(1:24) = cshift(b(1:24), i) + maxval(b(1:24))
    peaks(1) = sum(maxloc(b(1:24)))
!HPF$ END ON
!HPF$ ON HOME(b(n:25:-1)) BEGIN
    b(n:25:-1) = eoshift(b(n:25:-1), 5) + sum(b(n:25:-1))
    peaks(2) = sum(maxloc(b(n:25:-1)))
!HPF$ END ON
!HPF$ END TASK_REGION
    b(2:) = b(2:) - b(:n-1)
  end do
  print *, total, sum(a), peaks, b(1:n:6)
end program halves
