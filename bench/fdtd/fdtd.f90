! Maxwell's equations in a 2-D cavity by Yee's scheme, in array syntax and single
! precision, with a source at one point.  Input: nx ny nsteps.
program fdtd
  implicit none
  real, parameter :: courant = 0.5
  real, allocatable :: ez(:,:), hx(:,:), hy(:,:), ce(:,:)
!HPF$ DISTRIBUTE ez(*,BLOCK)
!HPF$ ALIGN (i,j) WITH ez(i,j) :: hx, hy, ce
  integer :: nx, ny, nsteps, step, i, j

  read(*,*) nx, ny, nsteps
  allocate(ez(nx,ny))
  allocate(hx(nx,ny-1), hy(nx-1,ny), ce(nx,ny))

  forall (i = 1:nx, j = 1:ny)
    ez(i,j) = mod(i*i + 2*j*j + i*j, 64) / 64.0 - 0.5
    ce(i,j) = 0.25 * 0.5**mod(i / 16 + j / 16, 2)
  end forall
  hx = 0.0
  hy = 0.0

  do step = 1, nsteps
    hx = hx - courant * (ez(:,2:ny) - ez(:,1:ny-1))
    hy = hy + courant * (ez(2:nx,:) - ez(1:nx-1,:))
    ez(2:nx-1,2:ny-1) = ez(2:nx-1,2:ny-1) + ce(2:nx-1,2:ny-1) * &
        ((hy(2:nx-1,2:ny-1) - hy(1:nx-2,2:ny-1)) - (hx(2:nx-1,2:ny-1) - hx(2:nx-1,1:ny-2)))
    ez(nx/3,ny/3) = ez(nx/3,ny/3) + mod(step, 8) - 3.5
  end do

  write(*,'(a,es18.10)') 'electric energy ', sum(dble(ez)**2)
  write(*,'(a,es18.10)') 'magnetic energy ', sum(dble(hx)**2) + sum(dble(hy)**2)
end program fdtd
