! The forms of I/O statements.
! test: gfortran for namelist output in C
program files
  implicit none
  type :: cell
    integer :: key = 0
    real :: mass(2) = 0
  end type
  type(cell) :: cells(2), one
  integer :: unit, status, n, i, a(3, 2), count, order(3)
  real(8) :: big(20000)
  complex :: z
  logical :: yes, exists
  character(12) :: word, lines(3), form(2)
  character(80) :: message
  character(200) :: record
  namelist /state/ n, a, word, z, yes, cells, one

  open (newunit=unit, file='notes.txt', status='replace', delim='quote', decimal='comma')
  write (unit, *) 'it''s', 1.5
  write (unit, '(f5.2)', decimal='point', sign='plus', advance='no') 2.5
  write (unit, '(f5.1)', round='down') 2.99
  inquire (file='notes.txt', opened=yes, exist=exists, access=word, number=n, action=lines(1))
  print *, yes, exists, word, n == unit, lines(1)
  close (unit)
  open (10, file='notes.txt', position='append', action='write')
  write (10, '(3i2)') 4, 5, 6
  close (10)
  open (10, file='notes.txt', status='old')
  do
    read (10, '(a)', advance='no', size=count, iostat=status) word
    if (is_iostat_end(status)) exit
    print *, count, is_iostat_eor(status), word
  end do
  rewind 10
  read (10, '(i3)', err=10, iomsg=message) n
  print *, 'not reached'
10 print *, trim(message)
  close (10, status='delete')
  open (10, file='notes.txt', status='old', iostat=status)
  print *, status

  big = [(i, i = 1, size(big))]
  open (11, status='scratch', access='stream')
  write (11) (big(i), i, i = 1, size(big)), big(::2)
  read (11, pos=13) big(1), n
  inquire (11, pos=i, size=count)
  print *, big(1), n, i, count
  inquire (iolength=n) cells, word
  open (12, status='scratch', access='direct', recl=n)
  write (12, rec=3) cell(3, [1, 2]), cell(4, 5), 'tail'
  read (12, rec=3) cells(2:1:-1), word(:4)
  inquire (12, nextrec=i, recl=count, form=lines(1))
  print *, cells, word(:4), i, count, lines(1)

  form = ['(i3,a,    ', '1x,l1)    ']
  write (lines(3:1:-1), form) (i, shown(i), i > 1, i = 1, 3)
  print '(a)', lines
  order = [3, 1, 2]
  a = -1
  record = '2 10 20 7,8,9'
  read (record, *) n, (a(i, 1), i = 1, n), a(order, 2)
  print *, a
  record = '1 2'
  read (record, *, end=20) (a(i, 1), i = 1, 3)
20 print *, i
  record = '1 x'
  read (record, *, iostat=status) (a(i, 1), a(i, 2), i = 1, 3)
  print *, i, status

  z = (1, 2)
  word = 'say "hi"'
  write (*, nml=state)
  open (13, status='scratch')
  write (13, '(a)') '&other n=1 /', ' &STATE a(2,1) = 2*8, word(1:3)=''a/b'' ! remark', &
    ' cells(2)%mass = , 6.5 one = 1, 2, 3', ' a(:, 2) = 0 0 1, yes = f z = (3, 4) /', &
    '&state nothing = 1 /'
  rewind 13
  read (13, state)
  write (*, state)
  read (13, state, iostat=status)
  print *, status > 0
contains
  character(3) function shown(k)
    integer, intent(in) :: k
    write (shown, '(i3)') -k
  end function
end program
