! Conjugate gradients on a sparse matrix in compressed rows: the Laplacian of an
! nx by ny triangulation whose diagonals run either way.
! Input: nx ny niter nrhs.
program csr
  implicit none
  integer, allocatable :: first(:), length(:), column(:)
  double precision, allocatable :: value(:), p(:), x(:), r(:), q(:)
!HPF$ DISTRIBUTE (BLOCK) :: first, column
!HPF$ ALIGN (i) WITH first(i) :: length, p, x, r, q
!HPF$ ALIGN value(k) WITH column(k)
  double precision :: alpha, beta, rho, rho_old, pq, s, checksum
  integer :: nx, ny, niter, nrhs, n, entries, rhs, iter, i, k, d, count, neighbours(8)

  read(*,*) nx, ny, niter, nrhs
  n = nx * ny
  allocate(first(n+1), length(n), p(n), x(n), r(n), q(n))

  do i = 1, n
    call find_neighbours(nx, ny, i, count, neighbours)
    length(i) = count + 1
  end do
  entries = 0
  do i = 1, n
    first(i) = entries + 1
    entries = entries + length(i)
  end do
  first(n+1) = entries + 1
  allocate(column(entries), value(entries))
  do i = 1, n
    call find_neighbours(nx, ny, i, count, neighbours)
    do k = first(i), first(i+1) - 1
      d = k - first(i)
      column(k) = merge(i, neighbours(max(d, 1)), d == 0)
      value(k) = merge(count + 0.001d0, -1.0d0, d == 0)
    end do
  end do

  checksum = 0.0d0
  do rhs = 1, nrhs
    forall (i = 1:n) r(i) = mod((36 + rhs) * mod(i, 1009), 101) / 101.0d0 - 0.4d0
    x = 0.0d0
    p = r
    rho = sum(r * r)

    do iter = 1, niter
      pq = 0.0d0
      do i = 1, n
        s = 0.0d0
        do k = first(i), first(i+1) - 1
          s = s + value(k) * p(column(k))
        end do
        q(i) = s
        pq = pq + p(i) * s
      end do
      alpha = rho / pq
      rho_old = rho
      rho = 0.0d0
      do i = 1, n
        x(i) = x(i) + alpha * p(i)
        r(i) = r(i) - alpha * q(i)
        rho = rho + r(i)**2
      end do
      beta = rho / rho_old
      p = r + beta * p
    end do

    do i = 1, n
      checksum = checksum + (1 + mod(i, 17)) * abs(x(i))
    end do
  end do
  write(*,'(a,i12)') 'entries  ', entries
  write(*,'(a,es14.6)') 'residual ', sqrt(rho)
  write(*,'(a,es14.6)') 'checksum ', checksum

contains

  ! The nodes that share an edge with a node.
  pure subroutine find_neighbours(nx, ny, node, count, neighbours)
    integer, intent(in) :: nx, ny, node
    integer, intent(out) :: count, neighbours(8)
    integer :: i, j, di, dj

    i = mod(node - 1, nx)
    j = (node - 1) / nx
    count = 0
    neighbours = 0
    do dj = max(-1, -j), min(1, ny - 1 - j)
      do di = max(-1, -i), min(1, nx - 1 - i)
        if (di == 0 .and. dj == 0) cycle
        if (di * dj /= 0 .and. di * dj /= slope(min(i, i + di), min(j, j + dj))) cycle
        count = count + 1
        neighbours(count) = node + di + nx * dj
      end do
    end do
  end subroutine find_neighbours

  ! Whether the diagonal of a cell rises (1) or falls (-1).
  pure integer function slope(i, j)
    integer, intent(in) :: i, j

    slope = merge(1, -1, mod(mod(i, 97)**2 + mod(j, 89) * (7 + mod(i, 13)), 11) < 5)
  end function slope

end program csr
