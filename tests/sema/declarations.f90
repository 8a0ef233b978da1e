! Faults in declarations. Each gives one message, and its later uses give none.
subroutine declarations(x, y, m)
  implicit none
  integer :: m, local
  real :: x(*, m)
  real :: y(m)
  integer :: y
  real(7) :: odd, odder
  real(m) :: varying
  integer, parameter :: loop = loop + 1
  integer, parameter :: ranks = number_of_processors()
  real :: own(size(own))
  real :: fraction(2.5)
  real :: nested([1, 2])
  real :: early(local)
  real, save :: kept(m)
  real :: open(:)
  real, allocatable :: closed(3)
  real, intent(in) :: outsider
  real :: huge(1, 1, 1, 1, 1, 1, 1, 1)
  integer :: few(3) = [1, 2]
  type(missing) :: thing
  type ring
     type(ring) :: inner
  end type ring
  intrinsic :: nonesuch
  procedure(real), pointer :: hook
  common /c/ m
  save /absent/
  data local /m/
  odd = odder + varying + loop + own(1) + fraction(1) + thing%part + nonesuch(1)
  real :: late
end subroutine declarations

subroutine lengths(given)
  character(*) :: given, title
end subroutine lengths
