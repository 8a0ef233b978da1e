! test: fallback
! Loops that would write what is absent or not allocated, but for a condition.
module missing_storage_loops
  implicit none
contains
  subroutine optionals(r, wanted, total, best, place, last, bins, copy)
    real(8) :: r(:)
    logical :: wanted
    real(8), optional :: total, best, last, bins(0:), copy(:)
    integer, optional :: place
    integer :: i
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (wanted) total = total + r(i)
    end do
    do i = 1, size(r)
      if (wanted) then
        if (r(i) > best) then
          best = r(i)
          place = i
        end if
      end if
    end do
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (wanted) last = r(i)
    end do
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (wanted) bins(mod(i, 3)) = bins(mod(i, 3)) + r(i)
    end do
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (wanted) copy(i) = r(i)
    end do
  end subroutine

  subroutine allocatables(r, wanted)
    real(8) :: r(:)
    logical :: wanted
    real(8), allocatable :: total, best, bins(:), copy(:), work(:), mapped(:)
    !HPF$ DISTRIBUTE mapped(BLOCK)
    real(8), pointer :: aimed
    integer :: i, place
    aimed => null()
    place = 0
    if (wanted) then
      allocate (total, best, aimed, bins(0:2), copy(size(r)), work(2), mapped(size(r)))
      total = 0; best = 0; aimed = 0; bins = 0
    end if
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (wanted) total = total + r(i)
    end do
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (associated(aimed)) aimed = aimed + r(i)
    end do
    do i = 1, size(r)
      if (wanted) then
        if (r(i) > best) then
          best = r(i)
          place = i
        end if
      end if
    end do
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (wanted) bins(mod(i, 3)) = bins(mod(i, 3)) + r(i)
    end do
    do i = 1, size(r)
      r(i) = r(i) + 1
      if (wanted) copy(i) = r(i)
    end do
    do i = 1, size(r)
      if (wanted) then
        work(1) = r(i)
        work(2) = 1
        r(i) = sum(work)
      end if
    end do
    do i = 2, size(r)
      r(i) = r(i) + 1
      if (wanted) mapped(i - 1) = r(i)
    end do
    do i = 2, size(r)
      r(i) = r(i) + 1
      if (wanted) r(i) = r(i) + mapped(i - 1) + total + bins(1)
    end do
    if (wanted) then
      print *, total, aimed, best, place, bins, sum(copy), work
      deallocate (aimed)
    end if
  end subroutine

  subroutine may_allocate(y)
    real(8), allocatable, optional :: y(:)
    print *, present(y)
    if (present(y)) y = [1, 2, 3]
  end subroutine
end module

program missing_storage
  use missing_storage_loops
  implicit none
  real(8) :: q(20), total = 0, best = 0, last, bins(0:2) = 0, copy(20)
  real(8), allocatable :: later(:)
  !HPF$ DISTRIBUTE (BLOCK) :: q, later
  integer :: i, place
  q = [(mod(7 * i, 11), i=1, 20)]
  call optionals(q, .true., total, best, place, last, bins, copy)
  call optionals(q, .false.)
  print *, total, best, place, last, bins, sum(copy)
  call allocatables(q, .true.)
  call allocatables(q, .false.)
  call may_allocate(later)
  call may_allocate()
  print *, sum(q), later
end program
