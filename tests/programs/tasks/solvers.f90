! One solver serves two tasks and the whole job, with halos, a pipeline, reductions, index arrays
! and a task of its own. The last tasks cannot run apart.
module solver
  implicit none
contains
  subroutine solve(u, peak)
    integer, intent(inout) :: u(:,:)
    integer, intent(out) :: peak
    integer :: next(size(u, 1), size(u, 2)), line(size(u, 2)), order(size(u, 2))
    integer :: i, j, m, n, step
!HPF$ PROCESSORS two(2)
!HPF$ ALIGN next(i,j) WITH u(i,j)
    integer, parameter :: map(24) = [(1 + mod(i/5, 2), i = 1, 24)]
    integer :: dealt(24)
!HPF$ DISTRIBUTE (BLOCK) :: line, order
!HPF$ DISTRIBUTE dealt(INDIRECT(map))
    m = size(u, 1)
    n = size(u, 2)
    do step = 1, 3
      next = u
      next(2:m-1,2:n-1) = u(:m-2,2:n-1) + u(3:,2:n-1) + u(2:m-1,:n-2) + u(2:m-1,3:)
      u = mod(next, 97)
    end do
    do step = 1, 3
      do j = 2, n - 1
        do i = 2, m - 1
          u(i,j) = mod(u(i-1,j) + u(i,j-1) + u(i,j+1), 89)
        end do
      end do
    end do
    forall (j = 1:n) order(j) = 1 + mod(5*j, n)
    line = sum(u, 1)
    peak = maxval(u) + u(2,3) + sum(line(order)*order)
    forall (j = 1:24) dealt(j) = peak + j
    peak = sum(dealt)
!HPF$ ON (two(2)) BEGIN
    do i = 1, 5
      peak = mod(3*peak + i, 10007)
    end do
!HPF$ END ON
  end subroutine
end module

program solvers
  use solver
  implicit none
  integer, parameter :: n = 24
  integer, allocatable :: a(:,:), b(:,:), old(:,:)
  integer :: whole(n,n), i, j, frame, peak_a, peak_b, peak
!HPF$ PROCESSORS q(2,2)
!HPF$ DISTRIBUTE a(*,BLOCK) ONTO q(1,:)
!HPF$ DISTRIBUTE b(BLOCK,*) ONTO q(2,:)
!HPF$ ALIGN old(i,j) WITH b(i,j)
!HPF$ DISTRIBUTE whole(*,BLOCK)
  allocate (a(n,n), b(n,n))
  forall (i = 1:n, j = 1:n) whole(i,j) = mod(i*j + j, 23)
  a = whole
  b = transpose(whole)
  do frame = 1, 3
!HPF$ TASK_REGION
!HPF$ ON HOME(a), RESIDENT BEGIN
    call solve(a, peak_a)
    a = transpose(a)
!HPF$ END ON
!HPF$ ON (q(2,:)), RESIDENT BEGIN
    old = b
    call solve(b, peak_b)
    b = b + cshift(old, 1) + peak_b
!HPF$ END ON
!HPF$ END TASK_REGION
    call solve(whole, peak)
    a(:,2:) = a(:,2:) + a(:,:n-1)
    print *, peak_a, peak_b, peak, sum(a), sum(b - old)
  end do
!HPF$ TASK_REGION
!HPF$ ON (q(1,:)), RESIDENT BEGIN
  peak_a = maxval(a)
!HPF$ END ON
!HPF$ ON (q(1,:)), RESIDENT BEGIN
  a = a + whole + peak_a
!HPF$ END ON
!HPF$ ON (q(2,:)) BEGIN
  deallocate (old)
!HPF$ END ON
!HPF$ END TASK_REGION
  print *, sum(a), allocated(old)
end program solvers
