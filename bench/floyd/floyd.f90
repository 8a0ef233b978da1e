! Shortest paths between all pairs of vertices, by Floyd and Warshall's dynamic
! programme, in a series of graphs.  Input: n ngraphs.
program floyd
  implicit none
  integer, allocatable :: path(:,:)
!HPF$ DISTRIBUTE path(*,BLOCK)
  integer :: n, ngraphs, graph, i, j, k
  integer(8) :: checksum

  read(*,*) n, ngraphs
  allocate(path(n,n))
  checksum = 0

  do graph = 1, ngraphs
    do j = 1, n
      do i = 1, n
        path(i,j) = 1 + mod(i*i + 3*j*j + 11*i*j + graph, 9973)
      end do
      path(j,j) = 0
    end do

    do k = 1, n
      forall (i = 1:n, j = 1:n) path(i,j) = min(path(i,j), path(i,k) + path(k,j))
    end do

    do j = 1, n
      do i = 1, n
        checksum = checksum + (1 + mod(7*i + 13*j, 17)) * path(i,j)
      end do
    end do
  end do
  write(*,'(a,i18)') 'checksum ', checksum
end program floyd
