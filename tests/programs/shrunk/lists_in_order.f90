! test: fallback
! The items of a list depend on its earlier items, or on whether it has any.
program lists_in_order
  real(8) :: a(8), steps(3)
  real(8), allocatable :: never(:)
  integer :: k(8)
  !HPF$ DISTRIBUTE (BLOCK) :: a, k, never
  character(20) :: line = '2 5 6'
  n = command_argument_count()
  a = 64
  k = 0
  print *, (halved(a), i=1, 3)
  print *, (halved(a), i=1, n)
  steps = [(halved(a), i=1, 3)]
  print *, steps, (never(i), i=1, n)
  read (line, *) k(4), a(k(4):k(4) + 1)
  print *, k, a
contains
  real(8) function halved(x)
    real(8) :: x(:)
    x = x / 2
    halved = sum(x)
  end function
end program
