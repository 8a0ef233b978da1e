! test: fallback
! What a search sets beside its maximum is not plain bytes.
program search_companions
  type list
    real, allocatable :: v(:)
  end type
  type(list) :: chosen, lists(3)
  character(:), allocatable :: word
  real(8) :: a(50), s
  !HPF$ DISTRIBUTE a(BLOCK)
  do i = 1, 3
    lists(i)%v = [(j, j=1, i)]
  end do
  a = [(i, i=1, 50)]
  s = -1
  do i = 1, 50
    if (a(i) > s) then
      s = a(i)
      chosen = lists(mod(i, 3) + 1)
    end if
  end do
  s = -1
  do i = 1, 50
    if (a(i) > s) then
      s = a(i)
      word = repeat('x', i / 10)
    end if
  end do
  print *, s, chosen%v, word
end program
