! Slices of a module's field and of a host's dummy, which their procedures also name.
! test: options -O1
module fields
  implicit none
  real(8) :: t(130, 90) = 1
contains
  subroutine heat(k)
    integer :: k, i, j
    do j = 1, 90
      do i = 1, 130
        t(i, j) = t(i, j) / 2 + mod(i * k + j, 7)
      end do
    end do
  end subroutine
end module

program hosts
  use fields
  implicit none
  real(8) :: work(40000)
  integer :: m, n, steps, k
  read *, m, n, steps
  do k = 1, steps
    call heat(k)
    call smooth(m, n, t(3, 2), work(5))
  end do
  print '(3f16.6)', sum(t), t(9, 9), work(5 + 4 * m)
end program

subroutine smooth(m, n, u, v)
  implicit none
  integer :: m, n, i, j
  real(8) :: u(m, 0:n - 1), v(m, n)
  v = u
  call inside
  do j = 1, n
    do i = 1, m
      v(i, j) = v(i, j) + u(i, j - 1)
    end do
  end do
contains
  subroutine inside
    do j = 1, n - 2
      do i = 1, m
        u(i, j) = (v(i, j) + v(i, j + 2)) / 2
      end do
    end do
  end subroutine
end subroutine
