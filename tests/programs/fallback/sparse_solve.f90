! A sparse triangular solve, a linked list and a counting sort: subscripts that
! depend on what the loop itself stores.
! test: fallback
program sparse_solve
  implicit none
  integer, parameter :: n = 30
  integer :: first(n+1), column(2*n), next(n), counts(4), sorted(n), i, k
  real(8) :: value(2*n), x(n), s
!HPF$ DISTRIBUTE (BLOCK) :: first, column, value, x, next, counts, sorted
  forall (i = 1:n+1) first(i) = max(1, 2 * i - 3)
  forall (k = 1:2*n) column(k) = 1 + mod(7 * k, (k + 1) / 2)
  forall (k = 1:2*n) value(k) = mod(k, 3) - 1
  forall (i = 1:n) next(i) = i / 2
  do i = 1, n
    s = i
    do k = first(i), first(i+1) - 1
      s = s - value(k) * x(column(k))
    end do
    x(i) = s
  end do
  do i = 1, n
    k = i
    sorted(i) = 0
    do while (k > 0)
      sorted(i) = sorted(i) + int(x(k))
      k = next(k)
    end do
  end do
  print '(10i6)', sorted
  counts = [0, 7, 15, 23]
  do i = 1, n
    k = 1 + mod(i, 4)
    counts(k) = counts(k) + 1
    sorted(counts(k)) = int(x(i))
  end do
  print '(10i6)', sorted
end program
