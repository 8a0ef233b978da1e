! A time loop that only its STOP ends is no nest with a check for errors.
program stop_on_convergence
  integer, parameter :: n = 12
  real(8) :: u(n), v(n), change
  !HPF$ DISTRIBUTE (BLOCK) :: u, v
  u = 0
  u(1) = 1
  v = u
  do it = 1, 2000000000
    v(2:n - 1) = (u(1:n - 2) + u(3:n)) / 2
    change = maxval(abs(v - u))
    u = v
    if (change < 1d-3) then
      print *, 'converged', it, change
      stop
    end if
  end do
end program
