! test: options --latency=1 -O0
! test: fallback
! An allocatable vector is passed on as a run of storage, inside a loop.
program allocated_run
  implicit none
  integer :: side
  real(8) :: a(16)
  real(8), allocatable :: c(:)
  side = 4 + command_argument_count()
  allocate (c(16))
  call fill(16, a(1))
  call fill(16, c(1))
  call sweep(side)
  print '(4f8.0)', a
contains

  subroutine sweep(n)
    integer, intent(in) :: n
    integer :: i, j, step
    do step = 1, 4
      do j = 1, n
        do i = 1, n
          a(i + (j - 1) * side) = abs(a(i + (j - 1) * side) - a(i)) - c(i + (j - 1) * side)
        end do
      end do
    end do
  end subroutine sweep
end program allocated_run

subroutine fill(count, x)
  integer :: count, i
  real(8) :: x(count)
  do i = 1, count
    x(i) = mod(i * i, 7)
  end do
end subroutine fill
