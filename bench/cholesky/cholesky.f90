! Right-looking Cholesky factorization of a series of dense matrices.  Input: n nmat.
program cholesky
  implicit none
  double precision, allocatable :: a(:,:)
!HPF$ DISTRIBUTE a(*,CYCLIC)
  double precision :: checksum
  integer :: n, nmat, mat, i, j, k

  read(*,*) n, nmat
  allocate(a(n,n))
  checksum = 0.0d0

  do mat = 1, nmat
    do j = 1, n
      do i = j, n
        a(i,j) = mod(i*i + j*j + i*j + mat, 109) / 109.0d0 - 0.5d0
      end do
      a(j,j) = a(j,j) + n
    end do

    do k = 1, n
      a(k,k) = sqrt(a(k,k))
      do i = k + 1, n
        a(i,k) = a(i,k) / a(k,k)
      end do
      do j = k + 1, n
        do i = j, n
          a(i,j) = a(i,j) - a(i,k) * a(j,k)
        end do
      end do
    end do

    do j = 1, n
      do i = j, n
        checksum = checksum + (1 + mod(7*i + 13*j, 17)) * abs(a(i,j))
      end do
    end do
  end do
  write(*,'(a,es18.10)') 'checksum ', checksum
end program cholesky
