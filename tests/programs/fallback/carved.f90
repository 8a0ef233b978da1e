! Slices of a module's work array meet alternate returns, recursion, procedure arguments, I/O, a local
! work array, the array's own name, and subscripts that run past a column.
! test: fallback
! test: options -O1
module store
  implicit none
  real(8) :: heap(300000)
  integer :: top = 1
contains
  integer function take(n)
    integer :: n
    take = top
    top = top + n
  end function
  subroutine mfill(m, n, x, k)
    integer :: m, n, k, i, j
    real(8) :: x(0:m-1, -1:n-2)
    do j = -1, n - 2
      do i = 0, m - 1
        x(i, j) = mod(i * k + j + 1, 13)
      end do
    end do
  end subroutine
  real(8) function shaped(x)
    real(8) :: x(:, :)
    shaped = sum(x) + x(2, 2)
  end function
end module

program carved
  use store
  implicit none
  integer :: m, n, ia, ib, ic, k, i, idx(5), nk
  real(8), external :: tot, peek
  real(8) :: big(200, 150), s
  external :: scal, colsum
  read *, m, n, nk
  ia = take(m * n); ib = take(m * n); ic = take(m * n)
  call mfill(m, n, heap(ia), 3)
  call mfill(m, n, heap(ib), 5)
  call mfill(m, n, big, 7)
  do k = 1, nk
    call smooth(m, n, heap(ia), heap(ib), *10)
    print *, 'no jump'
10  print '(3f16.3)', tot(m, n, heap(ib)), peek(ib + m + 1), tot(m, n, big)
    call apply(scal, m, n, heap(ib))
    call rec(m, n, heap(ia), 2)
    call local(m, n, heap(ib))
    call viaglobal(m, n, heap(ic), ia)
    call viaglobal(m, n, heap(ia), ia)
    call search(m, n, heap(ib), i)
    heap(ia + i) = heap(ib + int(heap(ia + 5))) + tot(m, n, heap(ia)) / 1d6
    if (tot(m, n, heap(ia)) > heap(ia + 3)) print *, 'more', i
    idx = [(ia + 1000 * i, i = 1, 5)]
    print '(5f10.3)', heap(idx)
    where (heap(ib:ib + 300) > 5) heap(ib:ib + 300) = 1
    call cols(m, n, heap(ib), s)
    print '(f18.3)', s
    call io(m, n, heap(ib), heap(ic))
    call past(m, n, heap(ic))
    print '(2f18.3)', tot(m, n, heap(ic)), tot(m, 0, heap(ic))
    do i = 1, 150
      big(3, i) = big(3, i) + i
    end do
  end do
  open (9, status='scratch', form='unformatted')
  write (9) heap
  call mfill(m, n, heap(ia), 1)
  rewind 9
  read (9) heap
  print '(f18.3)', tot(m, n, heap(ia))
end program

subroutine smooth(m, n, x, y, *)
  real(8) :: x(m, n), y(m, n)
  do j = 2, n - 1
    do i = 2, m - 1
      y(i, j) = (x(i - 1, j) + x(i, j + 1) + y(i, j) + x(i, j - 1)) / 4
    end do
  end do
  if (y(3, 3) > 5) return 1
  y(2, 2) = 1
end subroutine

real(8) function tot(m, n, x)
  real(8) :: x(m, n)
  tot = 0
  do j = 1, n
    do i = 1, m
      tot = tot + x(i, j) * mod(i + j, 3)
    end do
  end do
end function

real(8) function peek(k)
  use store
  peek = heap(k)
end function

subroutine apply(f, m, n, x)
  real(8) :: x(*)
  external f
  call f(m, n, x)
end subroutine

subroutine scal(m, n, x)
  real(8) :: x(m, n)
  x = x / 2
end subroutine

recursive subroutine rec(m, n, x, depth)
  real(8) :: x(m, n)
  integer :: depth
  do j = 1, n
    do i = 1, m
      x(i, j) = x(i, j) + depth
    end do
  end do
  if (depth > 0) call rec(m, n - 7, x(1, 5), depth - 1)
  x(:, n) = x(:, 1)
end subroutine

subroutine local(m, n, x)
  use store, only: shaped
  real(8) :: x(m, n), w(2 * m * n + 5)
  real(8), external :: tot
  call copy(m, n, x, w(3))
  call copy(n, m, w(3), w(m * n + 4))
  w(m * n + 9) = 17
  call copy(m, n, w(m * n + 4), x)
  do j = 1, n
    x(1, j) = x(2, j) + 1
  end do
  print '(f18.3)', shaped(x) + shaped(x(2:, ::2))
end subroutine

subroutine copy(m, n, x, y)
  real(8) :: x(m, n), y(m, n)
  do j = 1, n
    do i = 1, m
      y(i, j) = x(i, j)
    end do
  end do
end subroutine

subroutine viaglobal(m, n, x, k)
  use store
  real(8) :: x(m, n)
  do j = 1, n
    do i = 1, m
      x(i, j) = mod(i + j, 5)
    end do
  end do
  print '(f10.3)', heap(k + 2 * m + 3)
end subroutine

subroutine search(m, n, x, k)
  real(8) :: x(m, *)
  k = 0
  do j = 1, n
    do i = 1, m
      x(i, j) = x(i, j) + 0.25d0
    end do
  end do
  do j = 1, n
    do i = 1, m
      k = k + 1
      if (x(i, j) > 4.5d0 .and. j > n / 2) return
    end do
  end do
end subroutine

subroutine cols(m, n, x, s)
  real(8) :: x(m, n), s, t
  do j = 1, n
    do i = 1, m
      x(i, j) = x(i, j) + 1
    end do
  end do
  s = 0
  do j = 1, n - 1
    call colsum(m + 3, x(1, j), t)
    s = s / 2 + t
  end do
end subroutine

subroutine colsum(n, x, t)
  real(8) :: x(*), t
  t = 0
  do i = 1, n
    t = t + x(i)
  end do
  x(n) = x(n) + 1
end subroutine

subroutine io(m, n, x, y)
  real(8) :: x(m, n), y(m, n)
  open (8, status='scratch', form='unformatted')
  y = x + 1
  write (8) x, (y(i, 3), i = 1, m)
  rewind 8
  read (8) y, (x(i, n), i = 1, m)
  close (8)
  y = y + transpose(reshape(x, [n, m]))
end subroutine

subroutine past(m, n, x)
  real(8) :: x(m, n)
  do j = 1, n
    do i = 1, m
      x(i, j) = x(i, j) + i
    end do
  end do
  read (*, *) mn
  do i = 1, mn - m
    x(i, 1) = x(i, 1) + 1
  end do
end subroutine
