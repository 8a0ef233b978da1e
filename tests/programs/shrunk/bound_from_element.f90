! test: options --latency=1 -O0
! test: fallback
! A recovered shape depends on an element whose subscript has a scalar of known value.
module sweeps
contains
  subroutine work(n)
    integer, intent(in) :: n
    integer :: a(9), b(9), c(n), side
    side = n
    call fill(9, a(1))
    call fill(9, b(1))
    call fill(n, c(1))
    do k = 1, 2
      do j = n - 1, n - modulo(b(1 + (1 - 1) * side), 2)
        do i = 1, n
          a(i + (j - 1) * side) = b(i + (j - 1) * side) + k
        end do
      end do
      c(1 + (1 - 1) * side) = 1
    end do
    call show(9, a(1))
    call show(1, c(1))
  end subroutine

  subroutine fill(n, x)
    integer :: x(n)
    x = [(i, i=1, n)]
  end subroutine

  subroutine show(n, x)
    integer :: x(n)
    print *, x
  end subroutine
end module

program bound_from_element
  use sweeps
  call work(3 + command_argument_count())
end program
