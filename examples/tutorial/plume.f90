! A plume of gas spreads over a plate and burns. Where it is dense, the burning
! takes many short steps.  Input: the side of the grid, and the number of steps.
program plume
  implicit none
  double precision, allocatable :: gas(:,:), mixed(:,:)
  integer :: n, steps, step, i, j

  read(*,*) n, steps
  allocate(gas(n,n), mixed(n,n))
  do j = 1, n
    do i = 1, n
      gas(i,j) = exp(-8 * (dble(i) / n - 0.5d0)**2 - 40 * (dble(j) / n - 0.25d0)**2)
    end do
  end do

  do step = 1, steps
    do j = 2, n - 1
      do i = 2, n - 1
        mixed(i,j) = 0.2d0 * (gas(i,j) + gas(i-1,j) + gas(i+1,j) + gas(i,j-1) + gas(i,j+1))
      end do
    end do
    do j = 2, n - 1
      do i = 2, n - 1
        gas(i,j) = burnt(mixed(i,j))
        if (gas(i,j) < 0) print *, 'negative gas at', i, j
      end do
    end do
  end do

  print '(a, f9.6)', 'mean', sum(gas) / n**2
  print '(a, f9.6)', 'peak', maxval(gas)

contains

  double precision function burnt(density)
    double precision, intent(in) :: density
    integer :: parts, part
    parts = 1 + int(100 * density)
    burnt = density
    do part = 1, parts
      burnt = burnt - 0.01d0 / parts * burnt**2 / (1 + burnt)
    end do
  end function burnt

end program plume
