! test: fallback
! What asks for the status, the address or the storage of a variable.
module more_than_values_work
  real :: h(6)
  !HPF$ DISTRIBUTE h(BLOCK)
contains
  pure real function pick(i, w)
    integer, intent(in) :: i
    real, optional, intent(in) :: w(:)
    pick = i
    if (present(w)) pick = w(7 - i)
  end function

  pure real function element(a, j)
    real, allocatable, intent(in) :: a(:)
    integer, intent(in) :: j
    element = a(j)
  end function

  subroutine fill(x, w)
    real :: x(:)
    real, optional :: w(:)
    forall (i=1:6) x(i) = pick(i, w)
  end subroutine

  pure integer function positives()
    positives = count(h > 0)
  end function

  function wet()
    real :: wet(positives())
    wet = pack(h, h > 0)
  end function
end module

program more_than_values
  use more_than_values_work
  use iso_c_binding
  type patch
    real, allocatable :: u(:)
    !HPF$ DISTRIBUTE u(BLOCK)
  end type
  type(patch) :: p
  real :: x(6), v(6), z(6)
  real, allocatable :: w(:)
  !HPF$ DISTRIBUTE (BLOCK) :: x, v, z, w
  real, pointer :: aimed
  real, target :: aim
  call fill(x, w)
  print *, x
  w = 2 * x
  aimed => aim
  do j = 1, 6
    x(j) = element(w, j)
  end do
  do j = 1, 6
    if (associated(aimed, aim)) x(j) = x(j) + j
  end do
  h = x - 10
  print *, x, wet(), is_contiguous(v), c_sizeof(z)
  deallocate (p%u, stat=j)
  print *, j /= 0
end program
