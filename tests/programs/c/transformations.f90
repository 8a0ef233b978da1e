! Array syntax and transformational intrinsics on arrays that are not mapped.
! test: gfortran as the reference; the serial build by flang 19 crashes
module shapes
  implicit none
  integer, parameter :: primes(5) = [2, 3, 5, 7, 11], squares(5) = primes**2
  integer, parameter :: table(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  real(8), parameter :: pi = 4 * atan(1d0), total = sum(real(primes, 8)) / pi
  character(5), parameter :: words(3) = [character(5) :: 'pear', 'fig', 'apple']
  integer, parameter :: wide = selected_int_kind(12)
  real, parameter :: share = real(table(2, 2)) / sum(primes) + wide
contains
  pure function ramp(n)
    integer, intent(in) :: n
    integer :: ramp(0:n - 1), i
    ramp = [(i * i, i = 1, n)]
  end function

  function evens(a) result(r)
    integer, intent(in) :: a(:)
    integer, allocatable :: r(:)
    r = pack(a, mod(a, 2) == 0)
  end function

  elemental integer function shifted(x, by)
    integer, intent(in) :: x
    integer, intent(in), optional :: by
    shifted = x + 1
    if (present(by)) shifted = x + by
  end function

  elemental subroutine swap(x, y)
    integer, intent(inout) :: x, y
    integer :: t
    t = x; x = y; y = t
  end subroutine

  subroutine masked(a, mask, by, dim)
    integer, intent(in) :: a(-1:, 2:)
    logical, intent(in), optional :: mask(:, :)
    integer, intent(in), optional :: by(:, :), dim
    print *, sum(a, mask=mask), maxval(a, mask=mask), shifted(a, by)
    print *, lbound(a), ubound(a), shape(a), size(a), size(a, dim)
    if (minval(a, mask=mask) > 1) print *, 'all large'
  end subroutine

  subroutine doubled(v, n)
    integer :: n, v(n), work(size(ramp(n)) + maxval(primes))
    work = 2
    v = v * work(:n) + size(work)
  end subroutine

  integer function bump(v)
    integer :: v(2)
    v = v + 100
    bump = -1
  end function
end module

program transformations
  use shapes
  implicit none
  integer :: a(3, 4), b(4, 3), v(6), i, j, k, d
  integer, allocatable :: w(:), m(:, :)
  integer, target :: t(10)
  integer, pointer :: p(:), q(:, :)
  real :: x(4)
  complex :: z(2)
  logical :: l(3, 4)

  a = reshape([(mod(7 * i, 11), i = 1, 12)], shape(a))
  b = transpose(a)
  l = a > 4
  print *, primes, squares, table, total, words, share
  print *, matmul(a, b), matmul(a(1, :), b), dot_product(a(:, 1), a(:, 2))
  do d = 1, 2
    print *, sum(a, d), maxval(a, dim=d, mask=l), count(l, d), maxloc(a, d), any(l, d)
    print *, cshift(a, 1, d), eoshift(a, -1, 9, d), spread(primes(:2), d, 2), lbound(a, d)
    print *, findloc(mod(a, 2), 1, d, back=.true.), minloc(mod(a, 3), d, back=d == 1)
  end do
  print *, maxloc(mod(a, 3), back=.true.), findloc(primes, 4, back=.true.), minloc(a, l)
  print *, cshift(a, [1, -1, 2], 2), eoshift(a, [1, 0, -1, 2], [7, 8, 9, 10])
  print *, pack(a, l), pack(primes, primes > 4, [(-i, i = 1, 5)]), pack(a, .true.)
  print *, unpack(primes, reshape([.true., .false., .true., .true.], [2, 2]), -1)
  print *, reshape(primes, [2, 4], [0, -1]), reshape(a, [2, 3, 2], order=[3, 1, 2])
  print *, maxval(words), minloc(words), maxloc(words, 1), findloc(words, 'fig'), len_trim(words)
  print *, adjustr(words) // '|', cshift(words, 1), eoshift(words, 1), pack(words, words /= 'fig')
  print *, transfer(1.0, 0), transfer([1_1, 0_1, 1_1, 0_1, 2_1], [0_2], 2), transfer('abcd', 'xy', 2)
  print *, transfer([1.0, 2.0], (0.0, 0.0)), size(transfer(a, ['a'])), transfer(words(1), 'abc')

  w = ramp(5)
  print *, w, lbound(w), evens(w), size(evens(primes)), lbound(ramp(3))
  w = [w, evens(w), (primes(:i), i = 1, 3)]
  print *, w
  w = w(size(w):1:-2)
  allocate (m(0:2, -1:2), source=a)
  print *, w, lbound(m), m(0, :)
  m = b
  print *, shape(m), lbound(m)

  ! Indices of the same name, one within the other.
  k = 4
  print *, [(sum([(i, i = 1, j)]), j = 1, k)]
  do i = 1, k
    block
      integer :: i
      do i = 1, k - 2
        print *, i
      end do
    end block
  end do

  v = [(i, i = 1, 6)]
  v = [v(2), v(1), v(4:), v(3)]
  v(2:) = v(:5)
  v(v([3, 4])) = v(1:2)
  call swap(v(1:3), v(6:4:-1))
  call doubled(v(1:6:2), 3)
  call doubled(a(2, :), 4)
  v(2) = bump(v(1:6:5))
  print *, v, a
  call masked(a)
  call masked(a(:, 4:1:-1), l, a, 2)

  where (l)
    a = -a
  elsewhere (a > 2)
    a = sum(a)
  elsewhere
    a = cshift(a, 1)
  end where
  forall (i = 1:3, j = 1:3, i /= j) a(i, j) = a(j, i) + sum(b(:, j))
  forall (i = 1:3) v(mod(abs(v(i)), 2) + 2 * i - 1) = i
  print *, v
  forall (i = 1:3) b(table(1, i) / 2 + 2, :2) = b(i, 2:) + i
  print *, b
  do concurrent (i = 1:3, j = 1:4)
    if (a(i, j) < 0) cycle
    a(i, j) = a(i, j) + maxval(b(j, :))
  end do
  print *, a

  t = [(10 * i, i = 1, 10)]
  p => t(2:10:2)
  q(0:1, 1:5) => t
  p = t(1:5)
  p(-1:) => t(3:6)
  print *, t, lbound(p), q(1, :), associated(p, t(3:6)), associated(p, t), is_contiguous(q(1, :))
  k = 0
  do while (any(t(:3 + k) < 45))
    k = k + 1
    t = t + 10
  end do
  x = [3.0, -4.0, 0.5, 12.0]
  z = cmplx(x(:2), x(3:))
  print '(i3,9f9.3)', k, norm2(x), product(z), dot_product(z, z), abs(z), merge(x(:2), 0.0, x(:2) > 0)
end program
