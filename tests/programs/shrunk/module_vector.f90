! test: options --latency=1 -O0
! test: fallback
! One routine sees a module's vector as a matrix, with a dummy for its stride. Another, which touches
! only an edge, has no name for that.
module store
  integer :: w(9000) = 0
end

subroutine edge(m)
  use store
  do i = 1, m
    w(i) = w(i) + 1
  end do
  print *, sum(w)
end

subroutine inside(n)
  use store
  do j = 1, n
    do i = 1, n
      w(i + (j - 1) * n) = i + j
    end do
  end do
end

call inside(70 + command_argument_count())
call edge(70 + command_argument_count())
end
