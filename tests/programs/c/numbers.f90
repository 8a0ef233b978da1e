! Where Fortran's arithmetic differs from C's, for each kind.
! test: gfortran for functions of REAL(16), which Debian builds flang without
program numbers
  use iso_c_binding, only: c_null_char, c_sizeof
  implicit none
  integer(1) :: i1
  integer(2) :: i2
  integer :: i, j, n, trips
  integer(8) :: i8
  integer(16) :: i16
  real :: x
  real(8) :: y
  real(16) :: q
  complex :: c
  complex(8) :: z
  complex(16) :: w
  logical(1) :: flag
  complex, parameter :: unit = (0, 1)
  real :: double, int, static, y1, signed

  do i = -7, 7, 7
    do j = -3, 3, 6
      print *, mod(i, j), modulo(i, j), i / j, sign(i, j), dim(i, j), j**abs(i), 2**j, (-1)**j
      print *, mod(i + 0.5, real(j)), modulo(i + 0.5d0, dble(j)), (i + 0.5)**j, -2**2, nint(i / 2.0)
    end do
  end do
  i1 = -100; i2 = -30000; n = -123456789; i8 = -5000000000_8; i16 = huge(i16) / 3
  print *, ishft(i1, -2), ishft(i2, 3), ishftc(n, 5), ishftc(n, -3, 12), ibits(i8, 30, 9), not(i1)
  print *, shifta(n, 4), shiftr(i8, 60), shiftl(n, 32), leadz(i2), trailz(i8), popcnt(i16), poppar(n)
  print *, btest(i1, 7), ibset(i2, 0), ibclr(n, 31), ieor(n, z'ff'), maskl(3), maskr(40, 8), bgt(n, 1)
  print *, dshiftl(n, 77, 9), merge_bits(n, 0, 255), i16, abs(i1), max(i1, 3_1, -2_1), leadz(0)
  call mvbits(n, 3, 6, j, 20)
  x = -2.5; y = 1234.56789d0; q = 2; flag = x < y
  print *, j, aint(x), anint(x), nint(x), floor(x), ceiling(x), nint(y * 1d9, 8), flag .neqv. .true.
  print *, exponent(y), fraction(y), spacing(x), rrspacing(x), scale(x, 3), set_exponent(y, 2)
  print *, nearest(x, 1.0), huge(x), tiny(y), epsilon(q), huge(i8), sqrt(q), q**(-3), 10.0**30
  print '(9es12.4)', erf(x), gamma(x), log_gamma(y), atan2(x, 1.0), hypot(y, 1d3), bessel_j0(y), &
    erfc_scaled(x), bessel_jn(2, y), sind(30.0)
  c = (1.5, -2); z = cmplx(y, x, 8); w = z
  print '(8es14.6)', c * c, c / z, c**3, z**(-2), 2**c, conjg(c), sqrt(c), exp(c), abs(w), aimag(w)
  print *, real(c), dble(z), c == (1.5, -2.0), dprod(x, x), amax0(1, 4), max1(2.5, 1.0), c_sizeof(z)
  print *, unit**2, iachar(c_null_char)

  ! The bounds are evaluated once, and the variable ends past the last iteration.
  n = 3
  trips = 0
  do i = n, n + 8, n
    n = -1
    trips = trips + 1
  end do
  do j = 5, 1, n * 2
  end do
  do i8 = 1, 0
  end do
  print *, i, j, i8, trips
  double = 1e8; int = 1; static = -1e8
  y1 = (double + int) + static
  signed = (double + static) + int
  print *, y1, signed

  ! Arguments are evaluated from the left.
  n = 0
  c = cmplx(next(), next())
  call show(next(), next() - 2 * next(), c)
contains
  integer function next()
    n = n + 1
    next = n
  end function

  subroutine show(first, second, pair)
    integer :: first, second
    complex :: pair
    print *, first, second, pair
  end subroutine
end program
