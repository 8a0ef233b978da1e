! Ranks sum into an array of more than 2 GB, of which each has a copy.
program reduction
  implicit none
  integer(8), parameter :: n = 2_8**31 + 4099
  integer(1), allocatable :: counts(:)
  integer(8) :: places(100)
  integer :: k
!hpf$ distribute places(block)
!hpf$ sequence counts

  allocate (counts(n))
  counts = 1
  places = [(n - mod(k, 4), k=1, 100)]
!hpf$ independent, reduction(counts)
  do k = 1, 100
    counts(places(k)) = counts(places(k)) + 1_1
  end do
  print *, counts(n - 5:)
end program
