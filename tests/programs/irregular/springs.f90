! Distributed arrays of structures: springs pull on components of their nodes
! while other components are read.
program springs
  implicit none
  integer, parameter :: n = 19, m = 47
  type node
    character :: tag
    real(8) :: x(2), force(2)
    integer :: degree, strongest
  end type
  type spring
    integer :: from, to
    real(8) :: stiffness
  end type
  type(node) :: nodes(n)
  type(spring) :: links(m)
  real(8) :: pull(2)
  integer :: i, e, t, a, b
!HPF$ DISTRIBUTE nodes(BLOCK)
!HPF$ DISTRIBUTE links(CYCLIC(3))
  do i = 1, n
    nodes(i) = node(achar(64 + i), [i, mod(i * i, 7)], 0, 0, -1)
  end do
  do e = 1, m
    links(e) = spring(1 + mod(e, n), 1 + mod(e * e, n), mod(e, 3) / 8d0)
  end do
  do t = 1, 3
    do e = 1, m
      a = links(e)%from
      b = links(e)%to
      pull = links(e)%stiffness * (nodes(b)%x - nodes(a)%x)
      nodes(a)%force = nodes(a)%force + pull
      nodes(b)%force(1) = nodes(b)%force(1) - pull(1)
      nodes(a)%degree = nodes(a)%degree + 1
      nodes(b)%strongest = max(nodes(b)%strongest, e - t)
    end do
    do i = 1, n
      nodes(i)%x = nodes(i)%x + nodes(i)%force / 2
    end do
    print '(2f12.5,2i6,1x,a)', sum(nodes%x(1)**2), sum(nodes%x(2)), sum(nodes%degree**2), &
      sum(nodes%strongest), nodes(7)%tag
  end do
end program
