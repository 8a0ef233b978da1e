! Stores along sparse rows that lie across the ranks: apart at first, and then
! overlapping, so that the last writer and the serial order matter.
program rows
  implicit none
  integer, parameter :: n = 21, m = 92
  integer :: first(n), last(n), a(m), b(0:m), c(2,m), w(m), i, k, spill
!HPF$ DISTRIBUTE (BLOCK) :: first, last, a, w
!HPF$ DISTRIBUTE b(CYCLIC(5))
!HPF$ DISTRIBUTE c(*,BLOCK)
  forall (k = 1:m) w(k) = k
  a = 0
  b = 0
  c = 1
  do spill = -1, 3
    do i = 1, n
      first(i) = 4 * i - 3 + mod(i, 2)
      last(i) = 4 * i + spill * mod(i + spill, 3)
    end do
    do i = 1, n
      do k = first(i), last(i)
        a(k) = 100 * i + k - first(i)
      end do
    end do
    do i = n, 1, -1
      do k = first(i), last(i)
        b(k-1) = i + spill
      end do
    end do
    do i = 1, n
      do k = first(i), last(i)
        c(:,k) = mod(3 * c(:,k) + i, 101)
      end do
    end do
    do i = 1, n
      do k = first(i), last(i)
        if (k /= 40) a(k) = a(k) + i * b(k)
      end do
    end do
    print '(3i10)', sum(w * a), sum(w * b(1:)), sum(w * c(2,:))
  end do
end program
