! Tasks on ordinary variables: scalars that stay with a subset, pass between subsets and decide
! jumps; elements of one array; module and COMMON variables; and a farm.
module ledger
  implicit none
  integer, private :: calls = 0
  integer :: weights(50)
contains
  subroutine churn(seed, steps)
    integer, intent(inout) :: seed
    integer, intent(in) :: steps
    integer :: i
    do i = 1, steps
      seed = mod(75*seed + 74 + weights(1 + mod(i, 50)), 65537)
    end do
  end subroutine

  subroutine count_call()
    calls = calls + 1
  end subroutine

  integer function call_count()
    call_count = calls
  end function
end module

program values
  use ledger
  implicit none
  integer :: left, right, handed, frame, i, k, pair(2), table(3,9), tally, history(8)
  integer, allocatable :: work(:)
  character(12) :: text
  common /totals/ tally
!HPF$ PROCESSORS p(3)
  weights = [(i*i, i = 1, 50)]
  left = 1
  right = 2
  tally = 0
  history = 0
!HPF$ TASK_REGION
  do frame = 1, 8
!HPF$ ON (p(1)) BEGIN
    call churn(left, 100)
    call count_call()
    handed = mod(left, 10)
!HPF$ END ON
!HPF$ ON (p(2:3)) BEGIN
    allocate (work(frame))
    work = handed
    call churn(right, 100 + sum(work))
    history(frame) = right
    call add_to_tally(right)
    write (text, '(i12)') right
    deallocate (work)
!HPF$ END ON
    if (frame > 4 .and. mod(right, 2) == 0) goto 10
  end do
!HPF$ END TASK_REGION
10 print *, frame, left, right, tally, call_count(), text, history

  pair = [5, 6]
  do while (pair(1) + pair(2) < 90000)
!HPF$ ON (p(3))
    call churn(pair(1), 10)
!HPF$ ON (p(1))
    call churn(pair(2), 20)
  end do
  print *, pair

!HPF$ TASK_REGION
  do k = 1, 9
!HPF$ ON (p(1 + mod(k, 3))) BEGIN
    table(:,k) = k
    left = k
    call churn(left, 30)
    table(:,k) = table(:,k) + [left, 0, -left]
!HPF$ END ON
  end do
  do k = 1, 3
!HPF$ ON (p(k))
    call churn(table(k,2), 40)
  end do
!HPF$ ON (p(2)) BEGIN
  print *, table
  call churn(left, 5)
!HPF$ END ON
!HPF$ ON (p(1)) BEGIN
  call churn(left, 6)
  print *, left, right
!HPF$ END ON
!HPF$ ON (p(2)) BEGIN
  call churn(right, 7)
  print *, right
!HPF$ END ON
!HPF$ ON (p(3)) BEGIN
  call churn(tally, 8)
  print *, tally
!HPF$ END ON
!HPF$ END TASK_REGION
end program values

subroutine add_to_tally(amount)
  implicit none
  integer :: amount, total
  common /totals/ total
  total = total + amount
end subroutine add_to_tally
