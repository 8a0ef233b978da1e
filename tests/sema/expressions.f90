! Faults in expressions and assignments.
subroutine expressions(tail, given)
  implicit none
  integer, parameter :: n = 3
  real :: a(n), b(n, n), c(4), tail(*), x
  real, intent(in) :: given
  real, pointer :: p(:)
  character(5) :: s
  type point
     real :: x(2)
  end type point
  type(point) :: q(2)
  x = typo + 1
  x = typo + 2
  x = b(1)
  x = a(b)
  x = x(1)
  x = a
  a = b
  a = a + c
  a = s
  n = 4
  given = 0
  nowhere(2) = 1
  tail = 0
  a = tail(:)
  a = c(1:3:0)
  x = s + 1
  x = x .cross. x
  x = q(1)%y
  print *, q%x
  print *, [1, 2.0]
  print *, (x, 1.0)
  print *, point(1.0, 2.0)
  if (x) x = 0
  where (a > 0) x = 1
  p => a
  allocate (a(3), p)
  allocate (p, source=x)
  allocate (p(9), source=b)
end subroutine expressions
