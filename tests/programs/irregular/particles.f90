! Particles in cells: deposits and gathers at places that change with each step,
! a false INDEPENDENT, a scatter with repeats, and a matrix in an ordinary structure.
program particles
  implicit none
  integer, parameter :: np = 500, ng = 16
  type pattern
    integer, allocatable :: target(:)
  end type
  type(pattern) :: links
  real(8) :: x(np), v(np), rho(0:ng), field(0:ng), w
  integer(8) :: last(0:ng), tally(ng)
  character(3) :: names(np), picked(ng)
  integer :: p, c, t
!HPF$ DISTRIBUTE (BLOCK) :: x, rho, tally, picked
!HPF$ ALIGN WITH x :: v
!HPF$ DISTRIBUTE (CYCLIC(2)) :: field, last, names
  do p = 1, np
    x(p) = mod(p * p, 4 * ng) / 4d0
    v(p) = mod(p, 5) - 2
    names(p) = achar(65 + mod(p, 26)) // achar(48 + p / 100)
  end do
  links%target = [(1 + mod(5 * c, ng), c = 1, ng)]
  tally = 1
  last = 0
  do t = 1, 3
    rho = 0
    do p = 1, np
      c = int(x(p))
      w = x(p) - c
      rho(c) = rho(c) + (1 - w)
      rho(c+1) = rho(c+1) + w
      if (v(p) > 0) last(c) = p
    end do
    field = mod(rho, 2d0)
    do p = 1, np ! its table is small enough to copy on 3 ranks, and not on 4
      c = int(x(p))
      v(p) = v(p) + field(c) - field(c+1)
      x(p) = modulo(x(p) + v(p), real(ng, 8))
    end do
!HPF$ INDEPENDENT
    do c = 1, ng
      tally(links%target(c)) = 2 * tally(links%target(c)) + c
    end do
    links%target(ng) = links%target(1)
    picked = names(max(last(1:), 1_8))
    print '(2f12.3,2i8,1x,16a)', sum(x), sum(v * v), sum(last), sum(tally * tally), picked
  end do
end program
