! Linearized subscripts, slices and array intrinsics at offsets that do not fit 32 bits.
program far_offsets
  implicit none
  integer(8), parameter :: base = 6000000000_8
  real(8), allocatable :: w(:), v(:), m(:, :), kept(:)
  integer(8) :: n, i, j

  n = 300 + command_argument_count()
  allocate (w(base + 1:base + 2 * n * n), v(base + 1:base + n * n))
  do j = 1, n
    do i = 1, n
      v(base + i + (j - 1) * n) = mod(i + 5 * j, 13_8)
    end do
  end do
  do j = 2, n - 1
    do i = 1, n
      v(base + i + (j - 1) * n) = v(base + i + (j - 1) * n) + sqrt(dble(i + j))
    end do
  end do
  call fill(n, w(base + 1))
  call smooth(n, w(base + 1), w(base + 1 + n * n))
  m = reshape(v, [n, n])
  kept = pack(m, m > 20)
  print '(3es16.8, i8)', sum(w), sum(v), sum(kept), size(kept)
end program

subroutine fill(n, a)
  implicit none
  integer(8) :: n, i, j
  real(8) :: a(n, 2 * n)
  do j = 1, 2 * n
    do i = 1, n
      a(i, j) = sin(dble(i * j))
    end do
  end do
end subroutine

subroutine smooth(n, a, b)
  implicit none
  integer(8) :: n, i, j
  real(8) :: a(n, n), b(n, n)
  do j = 2, n - 1
    do i = 1, n
      b(i, j) = exp(a(i, j - 1)) + exp(a(i, j + 1))
    end do
  end do
end subroutine
