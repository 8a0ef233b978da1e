! Nests that each run once, and exchange data in different patterns.
program traffic
  implicit none
  integer, parameter :: n = 48
  double precision :: a(n,n), b(n,n), c(n,n), g(n,n), h(n,n), v(n), w(0:2*n), p(n), q(n), whole(n)
  integer, parameter :: cuts(3) = [5, 30, 13]
  integer :: i, j
!HPF$ DISTRIBUTE (*, BLOCK) :: a, b
!HPF$ DISTRIBUTE (BLOCK, BLOCK) :: g, h
!HPF$ DISTRIBUTE c(*, CYCLIC(2))
!HPF$ TEMPLATE t(0:2*n)
!HPF$ DISTRIBUTE t(BLOCK)
!HPF$ ALIGN w(i) WITH t(i)
!HPF$ ALIGN v(i) WITH t(2*i)
!HPF$ DISTRIBUTE p(GEN_BLOCK(cuts))
!HPF$ DISTRIBUTE q(CYCLIC)
  forall (i = 1:n, j = 1:n) a(i,j) = i - j
  forall (i = 1:n, j = 1:n) g(i,j) = i * j
  forall (i = 0:2*n) w(i) = i
  b = 0
  h = 0
  do j = 3, n - 1
    b(:,j) = a(:,j-2) + a(:,j+1)
  end do
  do j = 2, n - 1
    do i = 2, n - 1
      h(i,j) = g(i-1,j-1) + g(i+1,j+1) + g(i-1,j+1) + g(i,j)
    end do
  end do
  do j = 1, n
    do i = 1, n
      a(i,j) = b(j,i) + a(i,j)
    end do
  end do
  do j = 1, n
    do i = 1, j
      c(i,j) = a(i,j)
    end do
    c(n,j) = 0
  end do
  do j = 1, n
    do i = 1, n
      b(i,j) = b(i,j) * a(i,7)
    end do
  end do
  do i = 1, n
    v(i) = w(2*n + 1 - 2*i)
  end do
  do i = 1, n
    p(i) = v(i)
  end do
  do i = 1, n
    q(i) = p(i)
  end do
  do i = 1, n
    whole(i) = q(i)
  end do
  print *, sum(b), sum(h), sum(c(1,:)), sum(whole)
end
