! test: fallback
! Iterations after a failed check would crash, and some messages cannot wait for the loop's end.
program stop_before_harm
  integer :: a(12), b(12), divisor
  integer :: next(5) = [2, 3, 4, 5, 2000000000]
  !HPF$ DISTRIBUTE (BLOCK) :: a, b
  character(12) :: name = 'abcdefghijkl'
  a = [(i - 4, i=1, 12)]
  do i = 1, 12
    if (a(i) > 99) then
      print *, name(1:i)
      stop
    end if
    b(i) = a(i)
  end do
  k = 1
  divisor = 1
  do i = 1, 12
    k = next(k)
    b(i) = 100 / divisor
    divisor = a(i)
    if (divisor == 0 .or. k > 5) then
      print *, 'the end at', i
      stop
    end if
  end do
end program
