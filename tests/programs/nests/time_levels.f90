! Time levels and components as last subscripts, which may or may not differ.
program time_levels
  implicit none
  integer, parameter :: m = 37, n = 61
  integer :: u(0:m+1,0:n+1,0:2), best(0:200,2)
!HPF$ DISTRIBUTE u(*,BLOCK,*)
!HPF$ DISTRIBUTE best(BLOCK,*)
  integer :: i, j, k, step, older, old, new, item

  forall (i = 0:m+1, j = 0:n+1, k = 0:2) u(i,j,k) = mod(7*i + j*j + 5*k, 101)
  older = 0; old = 1; new = 2
  do step = 1, 30
    do j = 1, n
      do i = 1, m
        u(i,j,new) = mod(u(i-1,j,old) + 2 * u(i+1,j,old) + 3 * u(i,j-1,old) + u(i,j+1,older), 1009)
      end do
    end do
    u(0,:,new) = u(m,:,new)
    u(1:m,1:n,older) = mod(u(0:m-1,2:n+1,new) + u(2:m+1,0:n-1,new), 997)
    k = older; older = old; old = new; new = k
  end do
  print *, sum(u)

  ! In some steps the levels are the same, and the loop is a recurrence after all.
  do step = 1, 8
    do j = 1, n
      do i = 1, m
        u(i,j,mod(step, 3)) = mod(u(i-1,j,mod(step, 2)) + 3 * u(i,j-1,mod(step, 2)), 1009)
      end do
    end do
    old = mod(step, 2); new = mod(step, 3)
    u(1:m,1:n,new) = u(0:m-1,0:n-1,old) + 1
  end do
  print *, sum(u)

  best = 0
  do item = 1, 12
    new = 1 + mod(item, 2)
    old = 3 - new
    best(:item+2,new) = best(:item+2,old)
    do i = item + 3, 200
      best(i,new) = max(best(i,old), best(i-item-3,old) + mod(item * item, 17))
    end do
  end do
  print *, sum(best)
end program time_levels
