! Unformatted records hold the bytes of their items, in the order that the unit asks for.
program byte_orders
  implicit none
  character(*), parameter :: orders(3) = ['native       ', 'big_endian   ', 'little_endian']
  integer :: o, words(3)
  integer(1) :: bytes(12)
  double precision :: x(2)

  do o = 1, size(orders)
    open (10, status='scratch', form='unformatted', convert=orders(o))
    write (10) [258, 3, -4], 'ab', [1.5d0, -2d0]
    rewind 10
    read (10) bytes
    print '(12i4)', bytes
    rewind 10
    read (10) words, bytes(1:2), x
    print '(5i5,2f5.1)', words, bytes(1:2), x
    close (10)
  end do
end program byte_orders
