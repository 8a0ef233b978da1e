! Remappings of saved, automatic, allocatable and result arrays, in recursive and internal
! procedures, and of an array that another is aligned through.
module m
  real(8), allocatable :: w(:,:)
!HPF$ DYNAMIC w
!HPF$ DISTRIBUTE w(*,BLOCK)
contains
  recursive subroutine rec(x, d)
    real(8) :: x(:,:)
    integer d
    real(8) :: t(size(x,1), size(x,2))
    real(8), save :: sv(9,8)
!HPF$ DYNAMIC t, sv
!HPF$ ALIGN t(i,j) WITH x(i,j)
!HPF$ DISTRIBUTE sv(BLOCK,*)
    if (d == 3) sv = 1
    t = x + d
!HPF$ REDISTRIBUTE sv(*,CYCLIC)
    if (d > 0) call rec(t, d-1)
!HPF$ REALIGN t(i,j) WITH sv(i,j)
    sv = sv + t
    call inner
    x = t + sv
!HPF$ REDISTRIBUTE sv(BLOCK,*)
  contains
    subroutine inner
!HPF$ REDISTRIBUTE w(BLOCK,*)
      t = t + w
    end subroutine
  end subroutine
  function f(x) result(r)
    real(8) :: x(9,8), r(9,8)
!HPF$ DYNAMIC r
!HPF$ DISTRIBUTE r(BLOCK,*)
    r = x * 2
!HPF$ REDISTRIBUTE r(*,BLOCK)
  end function
end module
program p
  use m
  real(8) :: a(9,8), b(8,9), c(9,8), e(9,8)
!HPF$ DYNAMIC a, b, c, e
!HPF$ DISTRIBUTE a(BLOCK,*)
!HPF$ ALIGN b(j,i) WITH a(i,j)
!HPF$ ALIGN c(i,j) WITH b(j,i)
  allocate(w(9,8)); w = 3
  forall (i=1:9,j=1:8) a(i,j) = i+10*j
  b = transpose(a); c = a + 1; e = 4
  do k = 1, 3
    select case (k)
    case (1)
!HPF$ REALIGN b(i,j) WITH a(i,*)
    case (2)
!HPF$ REDISTRIBUTE a(CYCLIC,BLOCK)
      cycle
    case default
!HPF$ REALIGN e(i,j) WITH c(i,j)
    end select
    call rec(a, 3)
    c = c + cshift(a,1,1) + transpose(b) + e
!HPF$ REDISTRIBUTE w(*,BLOCK)
    deallocate(w); allocate(w(9,8)); w = k
    a = f(c) / 100
    print '(4f20.8)', sum(a), sum(b), sum(c), sum(w)
  end do
end
