! test: options --latency=1 -O0
! test: fallback
! Only the calls touch a work array in COMMON, and it is read after their loop.
subroutine column(n, x)
  integer :: x(n), scratch(9)
  common /work/ scratch
  do i = 1, n
    scratch(i) = x(i) + i
  end do
  x(1) = scratch(n)
end

subroutine sweep(n)
  integer :: a(n, n), scratch(9)
  common /work/ scratch
  scratch = 1
  forall (i = 1:n, j = 1:n) a(i, j) = i * j
  do j = 1, n
    call column(n, a(1, j))
  end do
  print *, sum(scratch), sum(a)
end

call sweep(7 + command_argument_count())
end
