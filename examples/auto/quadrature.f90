! Sums over ranges, with no array to distribute.
program quadrature
  implicit none
  integer :: n, side, i, j, inside, steps
  real(8) :: area, x
  complex(8) :: c, z

  read *, n, side
  area = 0
  do i = 1, n
    x = (i - 0.5d0) / n
    area = area + integrand(x) / n
  end do
  inside = 0
  do j = 1, side
    do i = 1, side
      c = cmplx(2.5d0 * i / side - 2, 2.4d0 * j / side - 1.2d0, 8)
      z = 0
      do steps = 1, 200
        z = z * z + c
        if (real(z)**2 + aimag(z)**2 > 4) exit
      end do
      if (steps > 200) inside = inside + 1
    end do
  end do
  print '(f14.10, i10)', area, inside
contains
  real(8) function integrand(t)
    real(8), intent(in) :: t
    integrand = exp(-t * t) * cos(3 * t) + 4 / (1 + t * t)
  end function
end program
