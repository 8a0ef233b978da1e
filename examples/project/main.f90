! The layout of t reaches the other file's subroutine when the program is linked.
program main
  use rod
  implicit none
  integer, parameter :: n = 100000
  double precision :: t(n)
!HPF$ DISTRIBUTE t(BLOCK)
  integer :: i
  t = [(mod(i, 100), i = 1, n)]
  call conduct(t, 200)
  print '(a, f8.3)', 'hottest', maxval(t)
end program main
