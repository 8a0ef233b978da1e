! test: fallback
! test: gfortran for a mask that guards a division
! Statements that run on gathered copies or on temporaries keep their meaning.
module gathered_forms_data
  integer :: table(8), calls = 0
  !HPF$ DISTRIBUTE table(BLOCK)
  type list
    integer, allocatable :: v(:)
  end type
contains
  impure elemental integer function counted(x)
    integer, intent(in) :: x
    calls = calls + 1
    counted = x + 10
  end function

  pure integer function peek(i)
    integer, intent(in) :: i
    peek = table(i)
  end function

  integer function bump(x)
    integer :: x
    x = x + 1
    bump = x
  end function

  subroutine show(words)
    character(*) :: words(:)
    print *, len(words), words
  end subroutine
end module

program gathered_forms
  use gathered_forms_data
  integer :: a(8), b(-2:5), c(8), r(8)
  integer, allocatable :: y(:), z(:)
  character(4) :: words(4), line = '1 2'
  !HPF$ DISTRIBUTE (BLOCK) :: a, b, c, y, words
  character(:), allocatable :: some(:)
  type(list) :: made
  a = [(i, i=1, 8)]
  b = a
  n = command_argument_count()
  words = ['abcd', 'efgh', 'ijkl', 'mnop']
  some = words(2:3)
  call show(words(:)(n + 3:))
  y = counted(a)
  z = [(pack(a, a > i), i=5, 7)]
  made = list(b + 1)
  forall (i=1:8, n /= 0) a(i) = sum(b / n)
  print *, some, y, z, lbound(made%v), (sum(b / n), i=1, n)
  table = 3
  forall (i=1:8) r(i) = peek(9 - i)
  where (r == 3)
    table = counted(table)
    r = peek(5)
  end where
  read (line, *) table(1), r(peek(1))
  c = 3
  associate (chosen => r(bump(c(3))))
    print *, chosen, c(3)
    c(3) = 50
  end associate
  print *, r, c
end program
