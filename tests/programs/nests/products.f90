! Matrix products in many styles, with sizes that leave rows, columns and terms over at each level
! of blocking. The values are small whole numbers, so every result is exact.
program products
  implicit none
  integer :: m, n, l, i, j, k, shift
  double precision, allocatable :: a(:,:), b(:,:), c(:,:), w(:), ring(:,:)
  real, allocatable :: x(:,:), z(:,:)
  integer, allocatable :: p(:,:), q(:,:)
!HPF$ DISTRIBUTE (*,BLOCK) :: a, b, c, x, z, p, q
!HPF$ DISTRIBUTE ring(*,CYCLIC)
  double precision :: s, t, trace

  m = 139; n = 215; l = 267
  allocate(a(l,l), b(l,l), c(m,n), w(l), ring(m,n), x(l,l), z(m,n), p(l,l), q(m,n))
  forall (i = 1:l, j = 1:l)
    a(i,j) = mod(7*i + 3*j + i*j, 11) - 5
    b(i,j) = mod(5*i + j*j, 13) - 6
    x(i,j) = mod(i + j*j + i*j, 5) - 2
    p(i,j) = mod(7*i*i + j*j + i*j, 197)
  end forall
  w = [(mod(k, 3) + 1, k = 1, l)]

  do i = 1, m
    do j = 1, n
      c(i,j) = 1
      do k = 1, l
        c(i,j) = a(i,k) * b(k,j) + c(i,j)
      end do
    end do
  end do
  call show('in the result', c)

  do j = 1, n
    do k = 2, l
      t = 2 * b(k,j)
      shift = k - 1
      do i = 3, m
        c(i,j) = c(i,j) - t * a(i,shift) * w(k)
      end do
    end do
  end do
  call show('with temporaries', c)

  trace = 0
  do j = 1, n
    t = w(j)
    do i = 1, m
      s = t
      do k = 1, l
        s = s + a(k,i) * b(k,j)
      end do
      if (s > 0) c(i,j) = t * s + c(i,j)
      if (i == j) trace = trace + s
    end do
  end do
  call show('in a scalar', c)
  print '(f12.0)', trace

  do j = 1, n
    do i = 1, m
      s = 0
      t = 0
      do k = 1, l
        t = a(i,k) - b(k,j)
        s = max(s, abs(t) + k)
      end do
      c(i,j) = s + t
    end do
  end do
  call show('with a last term', c)

  do j = 1, n
    do k = 1, l
      do i = j, m
        c(i,j) = c(i,j) + a(i,k) * a(j,k)
      end do
    end do
  end do
  call show('lower triangle', c)

  do i = 1, m
    do j = i + 1, n
      s = 0
      do k = 1, l
        s = s + a(k,i) * b(k,j)
      end do
      c(i,j) = s
    end do
  end do
  call show('upper triangle', c)

  ring = 0
  do j = 1, n
    do k = 1, l
      do i = max(1, j - 120), min(m, j + 9)
        ring(i,j) = ring(i,j) + a(i,k) * b(k,j)
      end do
    end do
  end do
  c = ring
  call show('cyclic band', c)

  forall (i = 1:m, j = 1:n) z(i,j) = sum(x(i,:) * x(:,j))
  c = z
  call show('single precision', c)

  q = 1000
  do k = 1, l
    do j = 1, n
      do i = 1, m
        q(i,j) = min(q(i,j), p(i,k) + p(k,j))
      end do
    end do
  end do
  c = q
  call show('least sums', c)
contains

  subroutine show(name, matrix)
    character(*), intent(in) :: name
    double precision, intent(in) :: matrix(m,n)
    integer :: i, j
    double precision :: checksum
    checksum = 0
    do j = 1, n
      do i = 1, m
        checksum = checksum + (1 + mod(7*i + 13*j, 17)) * matrix(i,j)
      end do
    end do
    print '(a18,f16.0)', name, checksum
  end subroutine show
end program products
