! A DO WHILE up to what a search of nothing gave.
program extreme_limits
  integer :: a(40), key(40)
  !HPF$ DISTRIBUTE a(BLOCK)
  a = 0
  key = [(mod(7 * i, 31), i=1, 40)]
  do least = 20, 40, 20
    last = maxval(key, mask=key > least)
    i = 1
    do while (i < last)
      a(i) = a(i) + i
      i = i + 1
    end do
    lowest = minval(key, mask=key > least)
    j = 40
    do while (j > lowest)
      a(j) = a(j) + 100
      j = j - 2
    end do
    print *, i, j, sum(a)
  end do
end program
