! test: options --latency=1 -O0
! test: fallback
! The inner loop of `redo` could be shared if `a` were private. But `a` is a slice, so a probe of it
! would pass on some ranks only.
program probed_slice
  real(8) :: a(100000), b(100000)
  character(9) :: input = '2 3 2 0 1'
  read (input, *) n, m, ld, nz, k
  a = 1
  b = 2
  call shift(a, b, n, m, ld)
  print *, checksum(a), checksum(b)
  call redo(a, b, 5, m, nz, k)
  print *, a(10001)
contains
  real(8) function checksum(x)
    real(8) :: x(100000)
    checksum = 0
    do i = 1, 20000
      checksum = checksum + x(i) * mod(i, 13)
    end do
  end function
end

subroutine shift(a, b, n, m, ld)
  real(8) :: a(-9999:*), b(-9999:*)
  do j = 1, m
    do i = j + 1, n - j
      a(i + j * ld + 1) = mod(b(i + (j - 1) * ld - 1) + b(i + (j - 1) * ld + 1), 19d0)
    end do
  end do
end

subroutine redo(a, b, n, m, nz, k)
  real(8) :: a(-9999:90000), b(-9999:90000)
  do it = 1, 2
    do j = 2, m + 1, 3
      do i = j + 1, max(j + 1, nz)
        if (i < n) a(k) = mod(b(k) + b(j * (j - 1) / 2 + i + 1) + k, 19d0)
      end do
    end do
  end do
end
