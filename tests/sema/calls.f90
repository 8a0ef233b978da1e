! Faults in calls, and in the program as a whole.
program calls
  real :: a(3, 3)
  interface twice
     real function twice_real(x)
     end function twice_real
  end interface twice
  x = twice(1)
  call inner(1.0, 2, 3)
  call inner(k=2)
  call inner(1.0, j=2)
  call inner(1)
  call inner(a)
  call inner(1.0, 2)
  x = inner(1.0)
  call outer(n=1)
  call outer(1, 2)
  call outer(a) ! a mismatch of types through an implicit interface is accepted
  x = sqrt(4)
  x = sum(x)
  x = max(1.0)
  print *, sum(a, dim=3), sum(a, a(1, :) > 0)
  print *, reshape(a, pack([9], .true.)), matmul(a(1, :), a(2, :))
  print *, real(x, kind=n)
  call random_number(1.0)
contains
  subroutine inner(x, k)
    integer, intent(out), optional :: k
  end subroutine inner
end program calls

subroutine outer(n)
end subroutine outer

subroutine outer(n)
end subroutine outer

program second
end program second

subroutine storage_inquiries(given, perhaps, action)
  real :: given(3), perhaps
  optional :: perhaps, action
  external :: action
  real, allocatable :: own(:)
  real, pointer :: link(:)
  print *, allocated(own), associated(link), present(perhaps), present(action)
  print *, allocated('')
  print *, allocated(own(1:2))
  print *, associated(own)
  print *, present(given)
  call move_alloc(own, link)
end subroutine
