! Relaxation in C's style: allocatable vectors from 0, a padded pitch, DO WHILE loops, and edges
! that are told by conditions inside the nest.
module plate
  implicit none
  integer :: rows, columns, pitch
contains
  subroutine relax(old, new, change)
    real(8), intent(in) :: old(0:*)
    real(8), intent(inout) :: new(0:*)
    real(8), intent(out) :: change
    real(8) :: total
    integer :: i, j, here, neighbours
    change = 0
    j = 0
    do while (j < columns)
      i = 0
      do while (i < rows)
        here = j*pitch + i
        total = old(here)
        neighbours = 1
        if (i > 0) then
          total = total + old(here - 1)
          neighbours = neighbours + 1
        end if
        if (i /= rows - 1) then
          total = total + old(here + 1)
          neighbours = neighbours + 1
        end if
        if (j > 0 .and. j < columns - 1) then
          total = total + old(here - pitch) + old(here + pitch)
          neighbours = neighbours + 2
        end if
        new(here) = total/neighbours
        change = max(change, abs(new(here) - old(here)))
        i = i + 1
      end do
      j = j + 1
    end do
  end subroutine
end module

program padded
  use plate
  implicit none
  real(8), allocatable :: a(:), b(:)
  real(8) :: change, moment
  integer :: i, j, sweep, sweeps
  read *, rows, columns, sweeps
  pitch = 8*((rows + 7)/8)
  allocate (a(0:pitch*columns - 1), b(0:pitch*columns - 1))
  do j = 0, columns - 1
    do i = 0, rows - 1
      a(j*pitch + i) = mod(i*i + 3*j, 11)
    end do
  end do
  do sweep = 1, sweeps
    call relax(a, b, change)
    call relax(b, a, change)
  end do
  moment = 0
  do j = 0, columns - 1
    do i = 0, rows - 1
      moment = moment + (i - j)*a(j*pitch + i)
    end do
  end do
  print '(2es18.9)', change, moment
end program
