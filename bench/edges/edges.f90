! Explicit diffusion over the edges of an unstructured mesh.  Each node has edges
! to three others, scattered within `reach` of its number.
! Input: nodes reach nsteps.
program edges
  implicit none
  integer, allocatable :: ends(:,:)
  double precision, allocatable :: weight(:), u(:), residual(:)
!HPF$ DISTRIBUTE ends(*,BLOCK)
!HPF$ ALIGN weight(e) WITH ends(*,e)
!HPF$ DISTRIBUTE u(BLOCK)
!HPF$ ALIGN residual(i) WITH u(i)
  double precision :: flux, energy, checksum
  integer :: nodes, reach, nsteps, step, e, i, n1, n2

  read(*,*) nodes, reach, nsteps
  allocate(ends(2,3*nodes), weight(3*nodes), u(nodes), residual(nodes))

  do e = 1, 3 * nodes
    n1 = (e + 2) / 3
    ends(1,e) = n1
    ends(2,e) = 1 + mod(n1 + mod(mod(e, 40009)**2, reach), nodes)
    weight(e) = 0.01d0 + 0.001d0 * mod(e, 23)
  end do
  do i = 1, nodes
    u(i) = mod(i / 50, 97) + mod(i, 7)
    residual(i) = 0.0d0
  end do

  do step = 1, nsteps
    do e = 1, 3 * nodes
      n1 = ends(1,e)
      n2 = ends(2,e)
      flux = weight(e) * (u(n2) - u(n1))
      residual(n1) = residual(n1) + flux
      residual(n2) = residual(n2) - flux
    end do
    do i = 1, nodes
      u(i) = u(i) + residual(i)
      residual(i) = 0.0d0
    end do
  end do

  energy = 0.0d0
  checksum = 0.0d0
  do i = 1, nodes
    energy = energy + u(i)**2
    checksum = checksum + (1 + mod(i, 17)) * u(i)
  end do
  write(*,'(a,es18.10)') 'energy   ', energy
  write(*,'(a,es18.10)') 'checksum ', checksum
end program edges
