! Acoustic waves in a 2-D medium, with an eighth-order stencil in space and three
! time levels that are copied down after each step.  Input: nx ny nsteps.
program wave
  implicit none
  double precision, parameter :: c0 = -205.0d0 / 36, c1 = 1.6d0, c2 = -0.2d0, &
                                 c3 = 8.0d0 / 315, c4 = -1.0d0 / 560
  double precision, allocatable :: old(:,:), now(:,:), new(:,:), speed(:,:)
!HPF$ DISTRIBUTE now(*,BLOCK)
!HPF$ ALIGN (i,j) WITH now(i,j) :: old, new, speed
  double precision :: curve, checksum
  integer :: nx, ny, nsteps, step, i, j

  read(*,*) nx, ny, nsteps
  allocate(now(-3:nx+4,-3:ny+4))
  allocate(old(-3:nx+4,-3:ny+4), new(-3:nx+4,-3:ny+4), speed(nx,ny))

  now = 0.0d0
  new = 0.0d0
  do j = 1, ny
    do i = 1, nx
      now(i,j) = mod(i*i + 3*j*j + i*j, 107) / 107.0d0 - 0.5d0
      speed(i,j) = 0.1d0 + 0.005d0 * mod(2*i + 5*j, 13)
    end do
  end do
  old = now

  do step = 1, nsteps
    do j = 1, ny
      do i = 1, nx
        curve = c0 * now(i,j) &
              + c1 * (now(i-1,j) + now(i+1,j) + now(i,j-1) + now(i,j+1)) &
              + c2 * (now(i-2,j) + now(i+2,j) + now(i,j-2) + now(i,j+2)) &
              + c3 * (now(i-3,j) + now(i+3,j) + now(i,j-3) + now(i,j+3)) &
              + c4 * (now(i-4,j) + now(i+4,j) + now(i,j-4) + now(i,j+4))
        new(i,j) = 2.0d0 * now(i,j) - old(i,j) + speed(i,j) * curve
      end do
    end do
    old = now
    now = new
  end do

  checksum = 0.0d0
  do j = 1, ny
    do i = 1, nx
      checksum = checksum + (1 + mod(7*i + 13*j, 17)) * now(i,j)**2
    end do
  end do
  write(*,'(a,es18.10)') 'checksum ', checksum
end program wave
