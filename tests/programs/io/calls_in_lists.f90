! Functions with side effects, or with communication, run on every rank and in order, wherever they
! stand in an I/O statement. Clocks and the environment give all ranks the same answer.
! test: gfortran for TIME8 and the function FDATE
module counting
  implicit none
  integer :: issued = 0
  integer :: field(10)
!HPF$ DISTRIBUTE field(BLOCK)
contains
  integer function ticket()
    issued = issued + 1
    ticket = issued
  end function

  integer function bumped(by)
    integer, intent(in) :: by
    field = field + by
    bumped = sum(field)
  end function

  function padded(width)
    integer, intent(in) :: width
    character(width) :: padded
    issued = issued + width
    padded = '(i3)'
  end function

  subroutine agree(what, value)
    character(*), intent(in) :: what
    integer, intent(in) :: value
    field = value
    print *, what, minval(field) == maxval(field)
  end subroutine
end module

program calls_in_lists
  use counting
  implicit none
  integer :: i, j, rounds, slots(40), values(8), clock, unused
  integer(8) :: start
  character(40) :: line
  real :: x
  clock(unused) = int(mod(time8() + getpid(), 1000_8)) + unused

  field = 1
  slots = 0
  print *, ticket(), issued, (bumped(i), (ticket(), j = 1, i), i = 1, 3)
  write (5 + min(ticket(), 1), padded(6)) issued
  write (line, '(3i4)') (ticket(), i = 1, 3)
  open (9, status='scratch')
  write (9, *) line
  rewind (9)
  read (9, *) slots(ticket()), (slots(ticket()), i = 1, 2)
  field = issued + sum(slots*[(i, i = 1, 40)])
  print *, sum(field)

  call agree('process', getpid())
  call agree('statement function', clock(1))
  call agree('constructor', sum([((getpid() + i*j, i = 1, 2), j = 5, 1, -2)]))
  call agree('date', len_trim(fdate()) + command_argument_count())
  call date_and_time(values=values)
  call agree('milliseconds', values(8))
  call system_clock(start)
  call agree('ticks', int(mod(start, 1000000_8)))
  call random_number(x)
  call agree('unseeded', int(x*1e6))
  call random_seed()
  call random_number(x)
  call agree('reseeded', int(x*1e6))

  rounds = 0
  do while (mod(getpid() + rounds, 7) /= 0)
    rounds = rounds + 1
    if (rounds < 3) cycle
    field = field + 1
  end do
  call agree('loop', rounds)

  call execute_command_line('echo once; exit 3', exitstat=i)
  field = i
  print *, sum(field)
end program
