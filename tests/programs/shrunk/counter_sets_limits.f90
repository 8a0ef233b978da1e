! A running index of unknown value, which also gives the limits of the loop that advances it.
program counter_sets_limits
  implicit none
  integer, parameter :: n = 400
  integer :: w(n), s, up, down, by_twos, l
  !HPF$ DISTRIBUTE w(BLOCK)
  w = 1
  up = 3
  down = 9
  by_twos = 2
  do s = 1, 3
    do l = up, 20 * s
      up = up + 1
      w(up) = w(up) + l
    end do
    print *, up, l
    do l = down, 7, -1
      down = down + 2
      w(down) = w(down) - l
    end do
    print *, down, l
    do l = 2 * by_twos, 4 * by_twos - 2, 2
      by_twos = by_twos + 1
      w(by_twos) = w(by_twos) + l
    end do
    print *, by_twos, l
  end do
  print *, w
end program
