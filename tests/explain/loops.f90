! One loop for each verdict and each cause. loops.expected has what the report says of them.
program loops
  implicit none
  integer, parameter :: n = 40
  real :: a(n,n), b(n,n), v(n), w(n), s, t, big
  integer :: idx(n), i, j, k, m, kp1, at
  read *, a, b, v, idx, m, s, t
  do i = 1, n - 1
    v(i) = v(i + 1)
  end do
  do j = 1, n
    do i = 1, n
      w(i) = a(i,j)
    end do
    do i = 2, n
      a(i,j) = w(i - 1)
    end do
  end do
  do j = 1, n
    do i = 2, n
      w(i) = a(i,j)
    end do
    w(1) = w(1) * w(2) + 1
    b(1,j) = w(1)
  end do
  do i = n - 3, 1, -3
    v(i) = v(i + 3) * 2
  end do
  do i = 5, n
    v(i) = v(i - 4)
  end do
  do i = 1, n, 2
    v(i) = v(i + 1)
  end do
  do i = 1, n
    v(idx(i)) = i
  end do
  do i = 1, n
    v(idx(i)) = v(idx(i)) + 1
  end do
!HPF$ INDEPENDENT
  do i = 1, n
    v(idx(i)) = v(idx(i))**2
  end do
  do i = 1, n
    s = s + v(i)
    w(i) = s
  end do
  do i = 1, n
    if (v(i) > 0) then
      m = m + 1
      w(m) = v(i)
    end if
  end do
  do i = 1, n
    if (v(i) > 0) t = v(i)
    w(i) = t
  end do
  big = 0
  do i = 1, n
    if (v(i) > big) then
      big = v(i); at = i
    end if
  end do
  do k = 1, n - 1
    kp1 = k + 1
    do j = kp1, n
      do i = kp1, n
        a(i,j) = a(i,j) - a(i,k) * a(k,j)
      end do
    end do
  end do
  do j = 2, n
    do i = 1, n - 1
      a(i,j) = a(i + 1,j - 1)
    end do
  end do
  do i = 1, n
    if (v(i) < 0) exit
    w(i) = 1
  end do
  do while (s > 1)
    s = s / 2
  end do
  forall (i = 1:n, j = 1:n) a(i,j) = b(j,i)
  do i = 1, n
    print *, v(i)
  end do
  do i = 1, n
    call random_number(v(i))
  end do
  do j = 1, n; do i = 1, j; a(i,j) = a(j,i); end do; end do
  k = 1
10 v(k) = 0
  k = k + 1
  if (k <= n) goto 10
  do i = 1, n
    v(i) = v(n + 1 - i)
  end do
  print *, a, b, v, w, s, t, at, big
end
