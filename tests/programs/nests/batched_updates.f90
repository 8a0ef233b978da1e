! Eliminations whose updates run several at a time once the runtime puts them off. The arithmetic is
! modular, so any element that misses a step, or takes them out of order, shows in the checksums.
program batched_updates
  implicit none
  integer, parameter :: n = 150, prime = 1009
  integer :: a(n,n), b(-4:n+3,0:n), i, j, k, t, pivot
!HPF$ DISTRIBUTE a(*,CYCLIC)
!HPF$ DISTRIBUTE b(*,BLOCK)

  forall (i = 1:n, j = 1:n) a(i,j) = mod(i*i + 3*j*j + 7*i*j, prime)
  do k = 1, n - 1
    ! Far pivots, near ones, the same one again, and none.
    pivot = max(k, min(n, merge(100, k + mod(k * k, 7) * mod(k, 23), mod(k, 16) > 11)))
    if (pivot /= k) then
      do j = 1, n
        t = a(k,j)
        a(k,j) = a(pivot,j)
        a(pivot,j) = t
      end do
    end if
    do j = k + 1, n
      t = a(k,j) + j
      do i = k + 1, n
        a(i,j) = mod(2 * a(i,j) + a(i,k) * t + k, prime)
      end do
    end do
  end do
  print *, sum(a), sum(a * spread([(mod(i, 7), i = 1, n)], 2, n))

  ! From the last row up, and with other bounds.
  forall (i = -4:n+3, j = 0:n) b(i,j) = modulo(i*i + 5*j*j + i*j, prime)
  do k = n, 1, -1
    forall (i = -3:k-1, j = 0:k-1) b(i,j) = mod(3 * b(i,j) + b(i,k) * b(k,j), prime)
  end do
  print *, sum(b)

  ! A triangle, whose last row changes now and then.
  do k = 1, n - 1
    pivot = n - mod(k / 6, 2)
    do j = k + 1, n
      do i = j + 1, pivot
        a(i,j) = mod(2 * a(i,j) + a(i,k) * a(j,k), prime)
      end do
    end do
  end do
  print *, sum(a)

  ! The swaps change a row that earlier updates have read.
  do k = 1, 40
    pivot = 1 + mod(k, 3)
    do j = 1, n
      t = a(k,j)
      a(k,j) = a(pivot,j)
      a(pivot,j) = t
    end do
    do j = k + 1, n
      do i = 4, n
        a(i,j) = mod(2 * a(i,j) + a(i,k) * a(2,j), prime)
      end do
    end do
  end do
  print *, sum(a)
end program batched_updates
