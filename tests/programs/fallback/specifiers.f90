! test: fallback
! test: gfortran for the values of STAT= and ERRMSG=
! Sections of distributed arrays as specifiers, and the messages of failed allocations.
program specifiers
  implicit none
  real :: a(100)
  character(1) :: form(8)
  real, allocatable :: b(:), c(:), d(:)
!hpf$ distribute (block) :: a, form, d
  integer :: i, status
  character(60) :: message
  a = [(i, i = 1, 100)]
  form = ['(', 'i', '5', ')', ' ', ' ', ' ', ' ']
  allocate (b(5), source=a(3:7))
  allocate (c, source=a(11:13))
  print *, b, c
  write (*, fmt=form(1:4)) 7

  allocate (d(10))
  allocate (d(10), stat=status, errmsg=message)
  print *, status, message
  deallocate (d)
  deallocate (d, stat=status, errmsg=message)
  print *, status, message
  deallocate (b)
  deallocate (b, stat=status, errmsg=message)
  print *, status, message
end program
