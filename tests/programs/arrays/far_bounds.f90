! Small arrays whose subscripts do not fit 32 bits.
program far_bounds
  implicit none
  integer(8), parameter :: lo = 5000000000_8, hi = lo + 99
  real(8) :: fixed(lo:hi), grid(4, -hi:-lo)
  real(8), allocatable :: a(:), b(:), c(:), whole(:), m(:, :), t(:, :)
  integer(8), allocatable :: next(:)
!hpf$ distribute (block) :: fixed, a, b, next
!hpf$ distribute (cyclic(3)) :: c
!hpf$ distribute (*, block) :: grid, m, t
!hpf$ dynamic b
  integer(8) :: i, j, first, last, place
  real(8) :: best

  first = lo + command_argument_count()
  last = first + 99
  allocate (a(first:last), b(first:last), c(first:last), whole(first:last), next(first:last))
  allocate (m(first:first + 9, first:last), t(first:last, first:first + 9))
  print *, lbound(a, 1, 8), ubound(a, kind=8), size(a), lbound(grid, kind=8), shape(m, 8)

  do i = first, last
    a(i) = mod(i * 7, 31_8)
    next(i) = first + mod(i * 13, 100_8)
  end do
  b = 2 * a
  fixed = b + 1
  whole = 0.5d0
  do i = first + 1, last - 1
    b(i) = a(i - 1) + a(i + 1) + whole(i)
  end do
  c = b
  a(:last - 1) = a(first + 1:) + c(first + 1:)
  where (a > 40) a = a - fixed
  forall (i=first:last:3) c(i) = a(i) + i
  print *, sum(a), sum(b), sum(c), sum(fixed), maxloc(a), minloc(b, 1, kind=8), count(a > b)

  do i = first + 1, last
    a(i) = a(i) + a(i - 1) / 2
  end do
  best = -1
  do i = last, first, -1
    if (b(i) > best) then
      best = b(i)
      place = i
    end if
  end do
  print '(f12.6, f6.1, i12)', a(last), best, place

  do i = first, last
    c(i) = b(next(i))
  end do
  a = b(next)
  do i = first, last
    b(next(i)) = b(next(i)) + c(i)
  end do
  whole = cshift(a, 3) + eoshift(c, -2)
!hpf$ redistribute b(cyclic)
  print *, sum(whole), dot_product(b, c), b(first + 50)
  print '(10f7.1)', b(last - 9:), (c(i), i=first, first + 9)

  do j = first, last
    do i = first, first + 9
      m(i, j) = mod(i + 3 * j, 17_8)
    end do
  end do
  t = transpose(m)
  a = sum(t, 2)
  grid = m(first:first + 3, :)
  do j = -hi + 1, -lo
    grid(:, j) = grid(:, j) + grid(:, j - 1)
  end do
  print *, sum(a * b), grid(:, -lo)

  call smooth(first, last, a)
  call scale(b(first + 10:last:2))
  call shifted(c, first)
  whole = a
  print *, sum(whole), sum(b), sum(c)
contains
  subroutine scale(x)
    real(8) :: x(:)
    x = 3 * x
  end subroutine

  subroutine shifted(x, from)
    integer(8) :: from
    real(8) :: x(from:)
    x(from + 1:) = x(from + 1:) + 1
    x(ubound(x, 1, 8)) = 0
  end subroutine
end program

subroutine smooth(first, last, x)
  implicit none
  integer(8) :: first, last
  real(8) :: x(first:last), old(first:last)
!hpf$ align old(:) with x(:)
  old = x
  x(first + 1:last - 1) = old(:last - 2) + old(first + 2:)
end subroutine
