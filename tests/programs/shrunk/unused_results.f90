! test: fallback
! What a call passes for a result that it does not want may be a constant, or one of its inputs.
program unused_results
  real(8) :: a(12), factor
  !HPF$ DISTRIBUTE a(BLOCK)
  real(8), parameter :: none(12) = 0
  external count_up
  a = 1
  factor = 2
  call scale_up(a, factor, factor, .false.)
  call sort_out(a, none, none, .false.)
  call count_up(a, size(a), .false.)
  call apply(count_up, a)
  print *, sum(a), factor
end program

subroutine scale_up(a, factor, total, wanted)
  real(8) :: a(12), factor, total
  logical :: wanted
  do i = 1, 12
    a(i) = a(i) * factor
    if (wanted) total = total + a(i)
  end do
end subroutine

subroutine sort_out(a, bins, copy, wanted)
  real(8) :: a(12), bins(0:2), copy(12)
  logical :: wanted
  do i = 1, 12
    a(i) = a(i) + 1
    if (wanted) bins(mod(i, 3)) = bins(mod(i, 3)) + a(i)
    if (wanted) copy(i) = a(i)
  end do
end subroutine

subroutine count_up(a, k, wanted)
  real(8) :: a(12)
  !HPF$ DISTRIBUTE a(BLOCK)
  logical :: wanted
  do i = 1, 12
    a(i) = a(i) + 1
    if (wanted) k = k + 1
  end do
end subroutine

subroutine apply(work, a)
  real(8) :: a(12)
  call work(a, 0, .false.)
end subroutine
