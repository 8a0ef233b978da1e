! Scalars that one rank finds, shortly before all ranks fetch a column from it.
program posted_scalars
  implicit none
  call householder(23)
  call elimination(19)
  call long_columns(40000)
contains

  subroutine householder(n)
    integer, intent(in) :: n
    real(8) :: a(n,n), norm, dot, diagonal(n)
!HPF$ DISTRIBUTE a(*,CYCLIC(2))
    integer :: i, j, k

    forall (i = 1:n, j = 1:n) a(i,j) = mod(5*i*i + 3*j + i*j, 31) - 15
    do k = 1, n - 1
      norm = 0
      do i = k, n
        norm = norm + a(i,k)**2
      end do
      diagonal(k) = -sign(sqrt(norm), a(k,k))
      a(k,k) = a(k,k) - diagonal(k)
      do j = k + 1, n
        dot = 0
        do i = k, n
          dot = dot + a(i,k) * a(i,j)
        end do
        do i = k, n
          a(i,j) = a(i,j) + a(i,k) * dot / (diagonal(k) * a(k,k))
        end do
      end do
    end do
    print '(2es16.7)', sum(abs(diagonal(:n-1))), sum(abs(a))
  end subroutine

  ! Some columns are skipped, and the blocks run out of work one after another.
  subroutine elimination(n)
    integer, intent(in) :: n
    integer :: a(n,n), i, j, k, row, best, rows
!HPF$ DISTRIBUTE a(*,BLOCK)

    forall (i = 1:n, j = 1:n) a(i,j) = mod(7*i + j*j + i*j, 13) * min(mod(j, 4), 1)
    rows = 0
    do k = 1, n
      best = 0
      row = k
      do i = 1, n
        if (a(i,k) > best) then
          best = a(i,k)
          row = i
        end if
      end do
      rows = rows + k * row
      if (best == 0) cycle
      do j = k + 1, n
        do i = 1, n
          a(i,j) = mod(a(i,j) * best + a(i,k) * min(mod(j, 4), 1), 13)
        end do
      end do
    end do
    print '(2i8)', rows, sum(a)
  end subroutine

  ! The first columns that are fetched are too long to go with the scalar.
  subroutine long_columns(m)
    integer, intent(in) :: m
    integer(8), allocatable :: a(:,:)
!HPF$ DISTRIBUTE a(*,CYCLIC)
    integer :: i, j, k, top

    allocate(a(m,9))
    forall (i = 1:m, j = 1:9) a(i,j) = mod(i * j, 1009)
    do k = 1, 9
      top = 1
      do i = 1, m / k
        if (a(i,k) == 7) top = i
      end do
      do j = 1, 9
        do i = 1, m / k
          if (j /= k) a(i,j) = mod(a(i,j) + top * a(i,k), 1009_8)
        end do
      end do
    end do
    print '(i12)', sum(a)
  end subroutine

end program posted_scalars
