! Copies between arrays, in a random order with all that may look at them, change them or
! overwrite them. The runtime leaves many of the copies out.
module steps
  implicit none
  integer :: seed = 1
contains

  integer function draw(count)
    integer, intent(in) :: count
    seed = mod(seed * 1103 + 12345, 65521)
    draw = mod(seed / 7, count)
  end function draw

  subroutine smooth(m, n, from, to)
    integer, intent(in) :: m, n, from(0:,0:)
    integer, intent(inout) :: to(:,:)
    integer :: i, j
    do j = 1, n
      do i = 1, m
        if (from(i,j) > 500) then
          to(i,j) = mod(from(i-1,j) + 2 * from(i,j+1) + i, 1009)
        else
          to(i,j) = mod(from(i+1,j) + 3 * from(i,j-1) + j, 1009)
        end if
      end do
    end do
  end subroutine smooth

  subroutine through_work_array(m, n, a)
    integer, intent(in) :: m, n
    integer, intent(inout) :: a(0:,0:)
    integer :: work(m,n)
!HPF$ DISTRIBUTE work(*,BLOCK)
    call smooth(m, n, a, work)
    a(1:m,1:n) = work
  end subroutine through_work_array

  subroutine shuffle(m, n, a, b, c)
    integer, intent(in) :: m, n
    integer, intent(inout) :: a(0:,0:), b(0:,0:), c(:,:)
    integer :: step, i, j, p, q, seen, pivots(m)

    forall (i = 0:m+1, j = 0:n+1) a(i,j) = mod(i*i + 3*j, 1009)
    forall (i = 0:m+1, j = 0:n+1) b(i,j) = mod(5*i + j*j, 1009)
    c(1:m,1:n) = 7
    seen = 0
    do step = 1, 600
      p = 1 + draw(m)
      q = 1 + draw(n)
      select case (draw(22))
      case (0:2)
        call smooth(m, n, a, c)
        a(1:m,1:n) = c(1:m,1:n)
      case (3)
        call smooth(m, n, b, c)
      case (4:5)
        do j = 1, n
          do i = 1, m
            b(i,j) = a(i,j)
            a(i,j) = c(i,j)
          end do
        end do
      case (6)
        b(0:m+1,0:n+1) = a(0:m+1,0:n+1)
      case (7)
        c(2:m,1:n-1) = b(2:m,1:n-1)
      case (8:9)
        a(1:m,1:n) = mod(a(0:m-1,1:n) + a(2:m+1,1:n) + a(1:m,0:n-1) + 2 * a(1:m,2:n+1), 1009)
      case (10)
        call through_work_array(m, n, b)
      case (11)
        a(0,1:n) = a(m,1:n)
        a(1:m,n+1) = a(1:m,1)
      case (12)
        a(1,1:n) = mod(a(2,1:n) + step, 1009)
        c(1:m,q) = step
      case (13)
        a(p,q) = mod(step + seen, 1009)
      case (14)
        seen = mod(seen + c(p,q) + 2 * a(p,q), 1009)
      case (15)
        seen = mod(seen + sum(b(p:m,0:q)), 1009)
      case (16)
        where (a(1:m,1:n) > 300) c(1:m,1:n) = 1
      case (17)
        c(p:m,1:q) = mod(b(p:m,1:q) + 1, 1009)
      case (18)
        do j = 1, n
          do i = 1, m
            a(i,j) = mod(a(i,j) + a(i-1,j) + a(i,j-1), 1009)
          end do
        end do
      case (19:20)
        do p = q, min(q + 5, m, n)
          forall (i = 1:m, j = 1:n) b(i,j) = mod(b(i,j) + b(i,p) + 2 * b(p,j), 1009)
        end do
      case default
        pivots = c(1:m,q)
        seen = mod(seen + sum(pivots), 1009)
      end select
      if (mod(step, 50) == 0) &
        print *, seen, sum(a(0:m+1,0:n+1)), sum(b(0:m+1,0:n+1)), sum(c(1:m,1:n))
    end do
  end subroutine shuffle

end module steps

program copy_backs
  use steps
  implicit none
  integer, parameter :: m = 250, n = 190
  integer :: a(0:m+1,0:n+1), b(0:m+1,0:n+1), c(m,n)
!HPF$ DISTRIBUTE a(*,BLOCK)
!HPF$ ALIGN (i,j) WITH a(i,j) :: b, c
  integer, save :: d(0:600,0:400), e(0:600,0:400), f(600,400)
!HPF$ DISTRIBUTE d(BLOCK,BLOCK)
!HPF$ ALIGN (i,j) WITH d(i,j) :: e, f

  call shuffle(m, n, a, b, c)
  call shuffle(m, n, d, e, f)
  print *, sum(d), sum(e), sum(f)
end program copy_backs
