! Updates that read one column both by row and by a cyclic index, over ranges that shrink, grow,
! skip and run backwards, and of which the second may reach past the first.
program shared_columns
  implicit none
  integer, parameter :: n = 23
  real(8) :: a(n,n), b(n,n)
!HPF$ DISTRIBUTE a(*,CYCLIC)
!HPF$ DISTRIBUTE b(CYCLIC,CYCLIC(2))
  integer :: i, j, k

  forall (i = 1:n, j = 1:n) a(i,j) = mod(i*i + j*j + i*j, 11) / 11d0 + merge(n, 0, i == j)
  b = a
  do k = 1, n
    do j = k + 1, n
      do i = j, n
        a(i,j) = a(i,j) - a(i,k) * a(j,k) / n
      end do
    end do
    do j = k + 1, n
      do i = k + 1, n
        b(i,j) = b(i,j) - b(i,k) * b(j,k) / n
      end do
    end do
  end do
  do k = n, 2, -1
    do j = k - 1, 1, -2
      do i = 1, k
        a(i,j) = a(i,j) + a(i,k) * a(k - j, k) / n
      end do
    end do
    do j = 1, k - 1
      do i = 3, k - 2
        a(i,j) = a(i,j) - a(i,k) * a(j + 1, k) / n
      end do
    end do
  end do
  print '(2es18.10)', (sum(a(:,j) * [(i, i = 1, n)]), sum(b(:,j)), j = 1, n)
end program shared_columns
