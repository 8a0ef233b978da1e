! What the passes and the C printer rely on never meeting.
subroutine attributes(n, many, text)
  character(:) :: line = 'abc'
  character(:), external :: name
  character(1:n), allocatable :: range
  integer, allocatable, parameter :: fixed = 1
  real, pointer, target :: both
  real, value :: many(2)
  character(n), value :: text
  integer :: plain(4) => null()
  integer :: twice(2) = 1
  real, pointer :: aliased
  common /c/ late
  allocatable :: late
  type pair
    real, allocatable, pointer :: part
  end type
  equivalence (aliased, x)
  data twice(2) /2/
end subroutine

subroutine pointers(a, b)
  real, target :: a(4), b(2, 2)
  real, pointer :: p(:), q(:, :)
  character(:), allocatable :: text
  p(1) => a(1)
  p(1:) => null()
  p(1:) => b
  q(1:, 1:2) => a
  p => vector()
  a = null()
  allocate (text, source=3)
  allocate (p(2), stat=a)
contains
  function vector()
    real :: vector(2)
    vector = 0
  end function
end subroutine

subroutine arguments(a, b, words)
  real :: a(4), b(2, 2)
  character(2) :: words(4)
  external :: f
  print *, [character(*) :: 'ab'], sizeof(f), lge(null(), words)
  print *, merge(words, a, .true.), unpack(b, a > 0, 0.), unpack(a, a > 0, b)
  print *, pack(a, .true., b), eoshift(b, 1, b)
  open (1, file=words, recl=1.5)
  inquire (iolength=words) a
end subroutine

subroutine cycles
  use hpf_library
  type ring
    type(ring) :: inner(2)
  end type
  type node
    type(node), pointer :: next
  end type
  type(ring) :: rings(2)
  type(node) :: head
  namelist /group/ head
  rings = copy_prefix(rings)
  print *, head
end subroutine
