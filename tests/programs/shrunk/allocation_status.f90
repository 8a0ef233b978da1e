! STAT= tells of a distributed array for which there is no memory.
! test: gfortran for a size that overflows
program allocation_status
  real(8), allocatable :: a(:, :)
  !HPF$ DISTRIBUTE a(*, BLOCK)
  integer(8) :: n
  integer :: status
  n = 2_8**40
  do
    allocate (a(n, n), stat=status)
    print *, n, status /= 0, allocated(a)
    if (status == 0) exit
    n = n / 2**16
  end do
  a = 2
  print *, sum(a)
end program
