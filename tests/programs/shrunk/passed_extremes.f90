! A DO WHILE up to the least integer: from a search of nothing in another procedure, or written out.
program passed_extremes
  integer :: a(40), key(40)
  !HPF$ DISTRIBUTE a(BLOCK)
  common /limits/ last
  a = 0
  key = [(mod(7 * i, 31), i=1, 40)]
  do least = 20, 40, 20
    call search(key, least, found=last)
    call up_to_argument(a, largest(key, least))
    call up_to_common(a)
    print *, sum(a)
  end do
  call up_to_literal(a)
  print *, sum(a)
contains
  subroutine search(key, least, found)
    integer :: key(40), found
    found = largest(key, least)
  end subroutine

  integer function largest(key, least)
    integer :: key(40)
    largest = maxval(key, mask=key > least)
  end function
end program

subroutine up_to_argument(a, n)
  integer :: a(40)
  i = 1
  do while (i < n)
    a(i) = a(i) + i
    i = i + 1
  end do
end subroutine

subroutine up_to_common(a)
  integer :: a(40)
  common /limits/ n
  i = 1
  do while (i < n)
    a(i) = a(i) + 100
    i = i + 1
  end do
end subroutine

subroutine up_to_literal(a)
  integer :: a(40)
  n = 40
  if (a(1) > 0) n = -2147483647 - 1
  i = 1
  do while (i < n)
    a(i) = a(i) + 1000
    i = i + 1
  end do
end subroutine
