! Derived types with defaults, allocatable and pointer components, and strings of deferred length.
! test: gfortran for the values of STAT=
module things
  implicit none
  type :: point
    real :: x = 1, y = 2
    character(3) :: tag = 'p'
  end type
  type :: bag
    character(:), allocatable :: name
    integer, allocatable :: items(:), extra
    type(point) :: corners(2)
    real, pointer :: weights(:) => null()
  end type
  type :: shelf
    type(bag), allocatable :: bags(:)
    type(bag) :: spare
  end type
  type :: node
    integer :: key
    type(node), pointer :: next => null()
  end type
  type(point), parameter :: origin = point(0, 0, 'o')
  type(point), save :: marks(2)
  abstract interface
    integer function mapper(i)
      integer, intent(in) :: i
    end function
  end interface
  interface operator(+)
    module procedure merged
  end interface
contains
  function merged(a, b) result(c)
    type(bag), intent(in) :: a, b
    type(bag) :: c
    c%name = a%name // '+' // b%name
    c%items = [a%items, b%items]
  end function

  subroutine reset(b, list)
    type(bag), intent(out) :: b
    integer, allocatable, intent(out), optional :: list(:)
    print *, allocated(b%items), b%corners(2)%y, present(list)
    if (present(list)) list = [7, 8]
  end subroutine

  function last(head)
    type(node), pointer, intent(in) :: head
    type(node), pointer :: last
    last => head
    do while (associated(last%next))
      last => last%next
    end do
  end function

  function upper(text)
    character(*), intent(in) :: text
    character(len_trim(text)) :: upper
    integer :: i
    upper = text
    do i = 1, len(upper)
      select case (text(i:i))
      case ('a':'z')
        upper(i:i) = achar(iachar(text(i:i)) - 32)
      case ('_', '-')
        exit
      end select
    end do
  end function

  function spelt(n) result(text)
    integer, intent(in) :: n
    character(:), allocatable :: text
    character(12) :: digits
    write (digits, '(i0)') n
    text = trim(digits)
  end function

  elemental function boxed(text)
    character(*), intent(in) :: text
    character(len(text) + 2) :: boxed
    boxed = '[' // text // ']'
  end function

  subroutine scale(v, by)
    real, intent(inout) :: v(:)
    real, value :: by
    by = by * 2
    v = v * by
  end subroutine

  subroutine copies(b, label)
    type(bag), value :: b
    character(3), value :: label
    b%corners%x = 0
    label(1:1) = '*'
    print *, b%name, label
  end subroutine

  subroutine raise(k)
    integer, value, optional :: k
    if (.not. present(k)) return
    k = k + 1
    print *, k
  end subroutine

  integer function twice(i)
    integer, intent(in) :: i
    twice = 2 * i
  end function

  recursive subroutine nest(depth, text)
    integer, intent(in) :: depth
    character(*), intent(in) :: text
    integer :: own(depth)
    own = depth
    if (depth < 3) call nest(depth + 1, text // '>')
    call apply(local)
  contains
    integer function local(i)
      integer, intent(in) :: i
      local = i + sum(own) + len(text)
    end function
  end subroutine

  subroutine apply(f)
    procedure(mapper) :: f
    print *, f(10)
  end subroutine
end module

program structures
  use things
  implicit none
  type(bag) :: a, b
  type(shelf) :: s, copy
  type(point), target :: ps(4)
  type(node), pointer :: head, tail
  real, pointer :: xs(:)
  real, target :: store(3)
  character(:), allocatable :: text, lines(:)
  character(:), pointer :: part
  character(8), target :: word = 'abcdefgh'
  character(60) :: message
  integer, allocatable :: list(:)
  integer :: i, status

  a = bag('a', [1, 2], 5, [origin, point(y=7)])
  b = a
  b%items(1) = 9
  b%extra = 6
  a = a + b + a
  print *, a%name, a%items, allocated(a%extra), b%extra, b%corners, marks
  s%bags = [a, b]
  s%spare = b
  copy = s
  s%bags(1)%items = 0
  s%bags = [s%bags, bag('c', [4], null(), origin)]
  s%bags(2) = s%bags(3)
  print *, (s%bags(i)%name, s%bags(i)%items, i = 1, 3), copy%bags(1)%items, copy%spare%name
  call reset(copy%bags(1))
  call reset(b, list)
  allocate (list(3), stat=status, errmsg=message)
  print *, status /= 0, list
  call move_alloc(list, a%items)
  deallocate (list, stat=status)
  print *, status /= 0, a%items

  ps%x = [1, 2, 3, 4]
  ps(2:3)%tag(2:3) = 'qr'
  xs => ps(4:1:-1)%x
  call scale(xs, 1.0)
  call scale(ps(::2)%y, 2.0)
  print *, ps, sum(ps%x), ps%tag(1:2)
  store = [1, 2, 3]
  a%weights => store
  a%weights = a%weights(3:1:-1)
  a%weights(2:) = 0.5
  where (a%weights < 1) a%weights = -store(3:1:-1)
  print *, store

  allocate (head)
  head%key = 1
  do i = 2, 4
    tail => last(head)
    allocate (tail%next, source=node(i * i))
  end do
  print *, head%next%next%key, associated(last(head), tail%next), associated(head, tail)
  do while (associated(head))
    tail => head%next
    deallocate (head)
    head => tail
  end do

  text = upper('mixed_case  ') // spelt(42)
  text = text(2:) // text(:1)
  part => word(3:5)
  part = 'X'
  lines = [character(4) :: 'one', 'two']
  print *, boxed(lines)
  lines = [lines, 'four']
  print *, text, len(text), word, lines, len(lines), max(word, 'b'), repeat(spelt(7), 3)
  print *, index(word, 'h', back=.true.), scan(word, 'Xf'), verify(word, 'abc'), llt(word, text)

  call raise(status)
  call raise()
  call copies(a, ps(1)%tag)
  print *, a%corners%x, ps(1)%tag, status
  call apply(twice)
  call nest(1, '')
  outer: block
    type(point) :: fresh(size(a%items))
    associate (y => fresh%y, n => size(fresh) + 1)
      y = y + n
      print *, fresh%y
      if (n > 2) exit outer
    end associate
    print *, 'not reached'
  end block outer
end program
