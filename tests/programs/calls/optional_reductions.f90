! Loops are shared although what they accumulate or seek may be absent.
module optional_reductions_loops
  implicit none
contains
  subroutine relax(r, total, largest, place, is_positive)
    real(8) :: r(:)
    real(8), optional :: total, largest
    integer, optional, intent(out) :: place
    logical, optional :: is_positive
    integer :: i
    !HPF$ INDEPENDENT, REDUCTION(total, is_positive)
    do i = 1, size(r)
      r(i) = 2 * r(i) - 3
      if (present(total)) total = total + r(i)
      if (present(is_positive)) is_positive = is_positive .and. r(i) > 0
    end do
    do i = 1, size(r)
      if (present(largest)) then
        if (r(i) > largest) then
          largest = r(i)
          place = i
        end if
      end if
    end do
  end subroutine
end module

program optional_reductions
  use optional_reductions_loops
  implicit none
  real(8) :: q(20), total = 0, largest = 0
  !HPF$ DISTRIBUTE q(BLOCK)
  integer :: i, place
  logical :: is_positive = .true.
  forall (i=1:20) q(i) = mod(7 * i, 11)
  call relax(q, total, largest, place)
  call relax(q)
  call relax(q, is_positive=is_positive)
  print *, total, largest, place, is_positive, sum(q)
end program
