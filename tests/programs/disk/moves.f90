! All that moves an array on disk as a whole: remapping, index arrays, I/O, products and reshaping.
program moves
  implicit none
  integer, parameter :: n = 120
  type grid
    integer, allocatable :: cells(:,:)
!HPF$ DISTRIBUTE cells(*,BLOCK)
!HPF$ OUT_OF_CORE cells
  end type
  type(grid) :: g
  integer :: a(n,n), b(n,n), c(n,n), x(n*n), y(n*n), p(n*n), i, j
  common /store/ c
!HPF$ DYNAMIC a
!HPF$ DISTRIBUTE (*,BLOCK) :: a, b, c
!HPF$ DISTRIBUTE (BLOCK) :: x, y, p
!HPF$ OUT_OF_CORE a, b, c, x, y, p
  forall (i = 1:n, j = 1:n) a(i,j) = mod(i*j + j, 13)
  b = a(n:1:-1,:)
  c = matmul(a, b)
!HPF$ REDISTRIBUTE a(CYCLIC,*)
  a = a + c
!HPF$ REDISTRIBUTE a(BLOCK,*)
  x = reshape(a, [n*n])
  forall (i = 1:n*n) p(i) = 1 + mod(7*i, n*n)
  y = x(p)
  do i = 1, n*n
    x(p(i)) = x(p(i)) + mod(y(i), 5)
  end do
  print *, sum(x), y(1234), dot_product(mod(x, 7), mod(p, 11))

  open (10, form='unformatted', status='scratch')
  write (10) a
  rewind (10)
  read (10) b
  close (10)
  call by_rows(b)
  allocate (g%cells(n,n))
  g%cells = b + c
  print *, sum(g%cells), g%cells(17,101)
  print '(10i6)', b(3,1:n:12)
end program moves

subroutine by_rows(z)
  implicit none
  integer, parameter :: n = 120
  integer :: z(n,n), i, j
!HPF$ DISTRIBUTE z(BLOCK,*)
  do j = 2, n
    do i = 1, n
      z(i,j) = mod(z(i,j) + z(i,j-1), 1000)
    end do
  end do
end subroutine by_rows
