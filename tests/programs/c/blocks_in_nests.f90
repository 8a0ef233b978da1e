! BLOCKs in nests that are kept in two versions, replayed for a last value, or cut into panels.
module fields
  type field
    integer, pointer :: now(:), next(:)
    !HPF$ DISTRIBUTE (BLOCK) :: now, next
  end type
contains
  subroutine advance(f)
    type(field), intent(inout) :: f
    integer :: i
    do i = 1, size(f%now) - 2
      block
        integer :: near(2)
        near = [f%now(i - 1), f%now(i + 1)]
        f%next(i) = near(1) + near(2)
      end block
    end do
  end subroutine
end module

program blocks_in_nests
  use fields
  type(field) :: f
  integer :: a(7, 11), i
  !HPF$ DISTRIBUTE a(BLOCK, BLOCK)
  allocate (f%now(0:19), f%next(0:19))
  f%now = [(i * i, i=1, 20)]
  f%next = 0
  call advance(f)
  f%now => f%next
  call advance(f)
  print *, f%next
  a = 0
  do j = 1, 11
    block
      integer :: pass
      do pass = 1, 2
        do i = 1, 7
          a(i, j) = a(i, j) + pass * i + j
        end do
      end do
    end block
  end do
  print *, i, sum(a)
  call multiply
end program

subroutine multiply
  real(8) :: a(263, 70), b(70, 23), c(263, 23)
  !HPF$ DISTRIBUTE (*, BLOCK) :: a, b, c
  forall (i=1:263, k=1:70) a(i, k) = mod(i * k, 7)
  forall (k=1:70, j=1:23) b(k, j) = mod(k + j, 5)
  c = 1
  do i = 1, 263
    do j = 1, 23
      block
        integer, parameter :: first = 2
        do k = first, 70
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end block
    end do
  end do
  print *, sum(c)
end subroutine
