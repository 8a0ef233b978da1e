! test: fallback
! While a callee has a copy of one part of an element, other parts of it change.
module parts_of_elements_data
  type point
    real :: x, y
  end type
  type(point) :: g(5)
  real :: a(9)
  !HPF$ DISTRIBUTE (BLOCK) :: g, a
contains
  subroutine set_both(p, q)
    p = p + 1
    q = q + 10
  end subroutine

  subroutine spell_both(p, q)
    character(*) :: p, q
    p = 'PP'
    q = 'QQ'
  end subroutine

  subroutine set_one(p)
    p = 1
    g(2)%y = 2
  end subroutine

  subroutine set_all(x)
    real :: x(:)
    x = x + 5
    g%y = g%y + 7
  end subroutine

  subroutine set_ends(first, second)
    real, target :: first(:), second(:)
    first = 3
    second = 4
    a(9) = 5
  end subroutine
end module

program parts_of_elements
  use parts_of_elements_data
  character(4) :: words(5)
  !HPF$ DISTRIBUTE words(BLOCK)
  g = point(0, 0)
  words = '....'
  a = 0
  call set_both(g(4)%x, g(4)%y)
  call spell_both(words(5)(1:2), words(5)(3:4))
  call set_one(g(2)%x)
  call set_all(g%x)
  call set_all(g(2:4)%x)
  call set_ends(a(1:2), a(5:6))
  print *, g, words, a
end program
