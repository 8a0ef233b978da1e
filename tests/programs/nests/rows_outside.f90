! Nests that are written row by row, and run best with the rows innermost.
program rows_outside
  implicit none
  integer :: m, n, i, j, k, hits
  double precision, allocatable :: a(:,:), g(:,:), x(:), y(:)
!HPF$ DISTRIBUTE (BLOCK,*) :: a, g
!HPF$ ALIGN y(i) WITH a(i,*)
  double precision :: s, d, total

  do m = 5, 1105, 1100
    n = 23
    allocate(a(m,n), g(m,n), x(n), y(m))
    forall (i = 1:m, j = 1:n) a(i,j) = mod(7*i + j*j + i*j, 11) - 5
    x = [(mod(j, 4) - 1, j = 1, n)]

    ! A sum in a scalar, and a count over all rows.
    hits = 0
    do i = 1, m
      s = i
      do j = 1, n
        d = a(i,j) * x(j)
        s = s + d
        if (d > 0) hits = hits + 1
      end do
      y(i) = s
    end do
    print '(f14.0,i8)', sum(y * y), hits

    ! Sweeps there and back, which a scalar passes between.
    do i = 2, m
      d = 1
      g(i,1) = a(i,1)
      do j = 2, n
        g(i,j) = g(i,j-1) + d * a(i,j)
        d = -d
      end do
      do j = n - 1, 1, -1
        do k = 1, j / 8
          g(i,j) = g(i,j) + d * a(i,k)
        end do
        g(i,j) = g(i,j) - g(i,j+1)
      end do
    end do
    print '(f14.0)', sum(g(2:m,:)**2)

    ! Rows of their own lengths stay as they are.
    total = 0
    do i = 1, m
      s = 0
      k = 1 + mod(i, n)
      do j = 1, k
        s = s + a(i,j)
      end do
      total = total + s * s
    end do
    print '(f14.0)', total
    deallocate(a, g, x, y)
  end do
end program rows_outside
