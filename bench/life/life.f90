! Conway's game of life on a torus, with a border of ghost cells.  Input: nx ny nsteps.
program life
  implicit none
  integer, allocatable :: cells(:,:), next(:,:)
!HPF$ DISTRIBUTE cells(*,BLOCK)
!HPF$ ALIGN next(i,j) WITH cells(i,j)
  integer :: nx, ny, nsteps, step, i, j, around
  integer(8) :: alive, weighted

  read(*,*) nx, ny, nsteps
  allocate(cells(0:nx+1,0:ny+1))
  allocate(next(nx,ny))

  cells = 0
  do j = 1, ny
    do i = 1, nx
      if (mod(mod(i*i + 7*j*j + 3*i*j, 1009), 3) == 0) cells(i,j) = 1
    end do
  end do

  do step = 1, nsteps
    cells(0,1:ny) = cells(nx,1:ny)
    cells(nx+1,1:ny) = cells(1,1:ny)
    cells(:,0) = cells(:,ny)
    cells(:,ny+1) = cells(:,1)
    do j = 1, ny
      do i = 1, nx
        around = cells(i-1,j-1) + cells(i,j-1) + cells(i+1,j-1) + cells(i-1,j) &
               + cells(i+1,j) + cells(i-1,j+1) + cells(i,j+1) + cells(i+1,j+1)
        if (around == 3 .or. around + cells(i,j) == 3) then
          next(i,j) = 1
        else
          next(i,j) = 0
        end if
      end do
    end do
    cells(1:nx,1:ny) = next
  end do

  alive = 0
  weighted = 0
  do j = 1, ny
    do i = 1, nx
      alive = alive + cells(i,j)
      weighted = weighted + (i + 3*j) * cells(i,j)
    end do
  end do
  write(*,'(a,i18)') 'alive    ', alive
  write(*,'(a,i18)') 'checksum ', weighted
end program life
