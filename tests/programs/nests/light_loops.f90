! Inner loops that run for several columns at once, start on aligned elements, skip one index, or
! keep an element in a scalar. The sizes leave remainders, and some loops are empty.
program light_loops
  implicit none
  integer, parameter :: n = 67
  double precision :: a(n,n), b(n,n), x(3,n), f(3,n), charge(0:n), y(n), t
  integer :: levels(0:n,0:n), coarse(n,n/2), fine(n,n)
!HPF$ DISTRIBUTE (*,CYCLIC) :: a
!HPF$ DISTRIBUTE (*,BLOCK) :: b, x, f, levels, fine
!HPF$ ALIGN coarse(i,j) WITH fine(i,2*j)
!HPF$ DISTRIBUTE (BLOCK) :: y
  integer :: i, j, k, p, step

  forall (i = 1:n, j = 1:n) a(i,j) = mod(i*i + 3*j, 7)
  forall (i = 1:n, j = 1:n) b(i,j) = mod(i + j*j, 5)
  do k = 1, n - 1
    p = k + mod(5 * k, n - k + 1)
    do j = 1, n
      t = a(k,j)
      a(k,j) = a(p,j)
      a(p,j) = t
    end do
    do j = k + 1, n
      do i = j + mod(j, 3), n - mod(k, 9)
        a(i,j) = min(abs(a(i,j) - a(i,k)), a(k,j) + 3)
      end do
    end do
  end do
  print *, sum(a), sum(a(:,n-1)), sum(a(n/2,:))

  do j = 1, n
    t = 0
    do i = 2, n
      t = t + b(i,j) * b(i,1)
    end do
    y(j) = t
  end do
  do j = 1, n
    do k = 1, n
      do i = k, n
        a(i,j) = a(i,j) + b(i,k) * y(k)
      end do
    end do
  end do
  print *, sum(y), sum(a * a)

  forall (k = 1:3, i = 1:n) x(k,i) = mod(i * (17 + k), 23)
  charge = [(1 + mod(i, 3), i = 0, n)]
  f = 0
  do i = 1, n
    do j = 3, n - 2
      if (j == i) cycle
      t = 1 / sqrt(1 + (x(1,j) - x(1,i))**2 + (x(2,j) - x(2,i))**2)
      f(1,i) = f(1,i) + t * x(3,j)
      if (t > 0.1d0) f(2,i) = f(2,i) + t * charge(i)
    end do
  end do
  do i = 1, n
    p = i - 9
    do j = 1, n
      if (p > 0) f(3,i) = f(3,i) + charge(p) / (1 + x(1,j))
    end do
  end do
  print '(3f14.6)', sum(f(1,:)), sum(f(2,:)), sum(f(3,:))

  levels = 0
  do j = 1, n
    do i = 1, n
      levels(i,j) = max(levels(i-1,j-1) + merge(2, -1, mod(i*j, 3) == 1), levels(i-1,j) - 1, &
                        levels(i,j-1) - 1, 0)
    end do
  end do
  fine = levels(1:n,1:n)
  do step = 1, 9
    fine(:,2:n-1:2) = mod(fine(:,1:n-2:2) + 2 * fine(:,3:n:2) + step, 101)
    coarse = fine(:,2:n-1:2) + fine(:,1:n-2:2)
    fine(:,3:n:2) = mod(fine(:,3:n:2) + coarse, 103)
  end do
  print *, sum(levels), sum(coarse), sum(fine * fine)
end program light_loops
