! test: fallback
! Inquiries about distributed arrays where no loop can be put before them.
program inquiries
  integer :: a(8), g(3, 4), k(2)
  !HPF$ DISTRIBUTE (BLOCK) :: a, k
  !HPF$ DISTRIBUTE g(*, BLOCK)
  integer, target :: t(8) = 1
  integer, pointer :: q(:)
  character(20) :: line = '1 2 3 4'
  a = 2
  g = 1
  k = 3
  n = 3
  read (line, *) (a(i), i=1, size(g(1, :n)))
  q => t(1:size(g(:n:2, 2:), n - 2))
  print *, len(line(a(2):)), a, q
  print *, len(spelled(a)), [character(k(1)) :: line, line]
  call declare(g, a, 2)
contains
  function spelled(x)
    integer :: x(:)
    character(:), allocatable :: spelled
    spelled = repeat('y', x(2))
  end function

  subroutine declare(x, empty, n)
    integer :: x(:, :), empty(5:n)
    integer :: column(size(x(:, 1))), w(lbound(empty, 1):ubound(empty, 1) + 2)
    column = x(:, 2)
    print *, column, lbound(w), ubound(w)
  end subroutine
end program
