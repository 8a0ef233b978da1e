! Shortest paths by Floyd and Warshall, on a graph drawn from a serial stream of numbers.
program paths
  implicit none
  integer, allocatable :: distance(:, :)
  integer :: n, i, j, k, seed

  read *, n
  allocate (distance(n, n))
  seed = 12345
  do j = 1, n
    do i = 1, n
      distance(i, j) = 1 + next(seed)
    end do
    distance(j, j) = 0
  end do
  do k = 1, n
    do j = 1, n
      do i = 1, n
        distance(i, j) = min(distance(i, j), distance(i, k) + distance(k, j))
      end do
    end do
  end do
  print *, sum(int(distance, 8)), maxval(distance)
  do j = 1, min(n, 30)
    do i = 1, min(n, 30)
      write (*, '(i5)', advance='no') distance(i, j)
    end do
    print *
  end do
contains
  integer function next(state)
    integer, intent(inout) :: state
    state = mod(1103 * state + 4721, 65521)
    next = mod(state, 997)
  end function
end program
