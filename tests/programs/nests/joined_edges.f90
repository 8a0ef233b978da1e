! Runs of nests that each set one edge: some may join or change places, and some must not.
program joined_edges
  implicit none
  integer, parameter :: m = 14, n = 11
  real(8), dimension(0:m+1,0:n+1) :: a, b, c, d, e
  real(8) :: cube(4,0:m+1,0:n+1), t
!HPF$ DISTRIBUTE (*,BLOCK) :: a, b, d, e
!HPF$ DISTRIBUTE c(*,CYCLIC)
!HPF$ DISTRIBUTE cube(*,BLOCK,BLOCK)
  integer :: step, last, i, j

  forall (i = 0:m+1, j = 0:n+1) a(i,j) = mod(i*i + 5*j, 13)
  b = 2 * a + 1
  c = a - b / 4
  d = a * b
  e = d - c
  forall (i = 0:m+1, j = 0:n+1) cube(:,i,j) = [i, j, i*j, i - j]
  do step = 1, 4
    last = m - 5 * (step - 1)
    ! Independent, with ranges that differ and become empty.
    do i = 0, last
      a(i,n+1) = a(i,1)
      b(i,0) = b(i,n)
    end do
    do i = m + 1, step, -1
      c(i,0) = c(i,n) + step
    end do
    b(1:m:2,n+1) = b(2:m+1:2,1)
    call show()
    a(1:last,0) = a(1:last,n) + e(1:last,n)
    d(step:,n+1) = d(step:,1)
    b(:m,0) = b(1:,n) + d(:m,n+1)
    e(:last,n+1) = e(:last,2) + d(:last,2)
    call show()
    d(:m,0) = d(:m,n)
    a(1:,n+1) = a(1:,1)
    e(step:last,0) = e(step:last,n)
    b(2:,n+1) = b(:m-1,1)
    call show()
    ! Each reads what the one before it has set.
    a(:,0) = a(:,n+1) + 1
    b(:,n+1) = a(:,0) / 2
    a(:,0) = a(:,0) + b(:,n+1)
    b(1:,0) = a(:m,0) - b(1:,0)
    b(0,0) = b(m,0) + a(1,n)
    call show()
    ! Scalars that leave their nests.
    do i = 1, last
      t = a(i,2)
      a(i,n+1) = t * t / 16
    end do
    b(:,0) = b(:,3) + i
    do j = 1, m
      b(j,n+1) = b(j,2) + t
    end do
    ! Lines of a cube, each on one rank of a grid.
    cube(:,0,0) = cube(:,m,n)
    cube(:,m+1,0) = cube(:,1,n)
    cube(2:,0,0) = cube(2:,0,0) + cube(:3,m+1,0)
    cube(:,m+1,n+1) = cube(:,0,0)
    call show()
    a(1:m,1:n) = (a(1:m,0:n-1) + a(1:m,2:n+1) + b(1:m,0:n-1) + b(1:m,2:n+1) + c(1:m,0:n-1)) / 8
  end do
contains
  subroutine show()
    integer :: column
    print '(6f14.5)', (sum(a(:,column)), sum(b(:,column)), sum(c(:,column)), sum(d(:,column)), &
                       sum(e(:,column)), sum(cube(:,:,column)), column = 0, n + 1, n + 1)
  end subroutine show
end program joined_edges
