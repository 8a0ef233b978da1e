! Faults in USE. A module that is missing does not make its names errors too.
module chicken
  use egg
end module chicken

module egg
  use chicken
end module egg

module left
  integer :: both, secret
  private :: secret
end module left

module right
  integer :: both, mine
end module right

module right
end module right

subroutine lost
  use nowhere
  implicit none
  type(unknown) :: t
  table(1:2) = t%part + value
end subroutine lost

subroutine confused
  use left, only: both, secret
  use right
  real :: mine
  print *, both, secret
end subroutine confused

subroutine unknown_ieee
  use ieee_arithmetic
  call ieee_set_underflow_mode(.true.)
end
