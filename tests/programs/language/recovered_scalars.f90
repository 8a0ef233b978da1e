! Scalars whose values must outlast the restructuring of the loops around them.
! test: gfortran for RAND
program recovered_scalars
  implicit none
  integer :: i
  real(8) :: a(400000), b(400000)
  do i = 1, size(a)
    a(i) = 0
    b(i) = mod(i, 5)
  end do
  call after_reuse(a, b, 400, 230, [7])
  print *, sum(a)
  call set_in_empty_row(40, 23)
  call append(0, 5, b)
  call count_under_mask()
  call clear_through(5, 0, b)
  call draw_for_each_row(40, 23)
  call add_up(0, 5d0, b)
  call shuffle_all(300, 0)
end program

! The value of shift is known in terms of level, which the nest then uses for something else.
subroutine after_reuse(a, b, n, m, levels)
  implicit none
  integer :: n, m, levels(1), i, j, level, shift
  real(8) :: a(*), b(*)
  level = maxval(levels)
  shift = level + 1
  do j = 1, m
    do i = 1, n
      level = int(b(i + (j - 1) * n))
      a(i + (j - 1) * n) = shift * level
    end do
  end do
end subroutine

! The first row of the triangle has no pairs, but sets the factor for all others.
subroutine set_in_empty_row(n, m)
  implicit none
  integer :: n, m, r, s, rs, i, l
  real(8), save :: x(500, 2000)
  real(8) :: factor
  x = 0
  factor = 1
  rs = 0
  do r = 1, m
    if (r == 1) factor = 5
    do s = 1, r - 1
      rs = rs + 1
      do i = 1, n
        do l = 1, 3
          x(i, rs) = x(i, rs) + factor * l
        end do
      end do
    end do
  end do
  print *, sum(x)
end subroutine

! With nothing to append, the count may be a constant.
subroutine append(n, count, list)
  implicit none
  integer :: n, count, i
  real(8) :: list(*)
  do i = 1, n
    count = count + 1
    list(count) = i
  end do
  print *, count
end subroutine

! The same within a WHERE.
subroutine count_under_mask()
  implicit none
  integer :: values(4)
  values = [1, 2, 3, 4]
  where (values > 2)
    values = values + counted(0, 3)
  end where
  print *, values
contains
  integer function counted(n, count)
    integer :: n, count, i
    do i = 1, n
      count = count + 1
    end do
    counted = count
  end function
end subroutine

subroutine shuffle_all(n, group)
  implicit none
  integer :: n, group, i, j
  real(8), save :: a(1000, 1000), work(1000)
  do j = 1, n
    do i = 1, n
      a(i, j) = mod(i * j, 7)
    end do
  end do
  do j = 1, n
    call shuffle(n, group, a(1, j), work)
  end do
  print *, sum(a(:n, :n))
end subroutine

! Only the data keep this from dividing by zero, and a probe does not see them.
subroutine shuffle(n, group, x, work)
  implicit none
  integer :: n, group, i
  real(8) :: x(n), work(n)
  do i = 1, n
    work(mod(i * 7, n) + 1) = x(i)
  end do
  do i = 1, n
    if (x(i) < 0) x(i) = work(i / group)
    x(i) = work(n + 1 - i) + 1
  end do
end subroutine

subroutine clear_through(first, last, list)
  implicit none
  integer :: first, last
  integer, external :: cleared
  real(8) :: list(*)
  print *, cleared(first, last, list)
end subroutine

integer function cleared(next, last, list)
  implicit none
  integer :: next, last
  real(8) :: list(*)
  do while (next <= last)
    list(next) = 0
    next = next + 1
  end do
  cleared = next - 1
end function

subroutine draw_for_each_row(n, m)
  implicit none
  integer :: n, m, r, s, rs, i, l, drawn
  real(8), save :: x(500, 2000)
  x = 0
  rs = 0
  do r = 1, m
    drawn = int(100 * rand())
    do s = 1, r
      rs = rs + 1
      do i = 1, n
        do l = 1, 3
          x(i, rs) = x(i, rs) + drawn * l
        end do
      end do
    end do
  end do
  print *, sum(x)
end subroutine

subroutine add_up(n, total, list)
  implicit none
  integer :: n, i
  real(8) :: total, list(*)
  do i = 1, n
    total = total + list(i)
  end do
  print *, total
end subroutine
