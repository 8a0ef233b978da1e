! An array that every rank holds is read, and so goes in one message of more than 2 GB.
program broadcast
  implicit none
  integer(8), parameter :: n = 2_8**31 + 4099
  integer(1), allocatable :: table(:)
  integer :: seen(8), k
!hpf$ distribute seen(block)
!hpf$ sequence table

  open (10, status='scratch', access='stream')
  write (10, pos=n - 7) [(int(k, 1), k=1, 8)]
  allocate (table(n))
  read (10, pos=1) table
  close (10)
  do k = 1, 8
    seen(k) = table(n - 8 + k)
  end do
  print *, seen
end program
