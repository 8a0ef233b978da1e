#!/bin/sh
# usage: program.sh SHAPE LINES
# Prints a valid program of about so many lines, which runs in a moment and prints a checksum.
set -eu
shape=$1 lines=$2

# nest NUMBER A B: one of eight kinds of loop nest, 5 lines on average. It updates A from B, both n by n.
nest() {
    a=$2 b=$3 c="$(($1 % 89 + 1)).0d-3"
    case $(($1 % 8)) in
    0) echo "  do j = 2, n - 1
    do i = 2, n - 1
      $a(i,j) = 0.25d0 * ($b(i-1,j) + $b(i+1,j) + $b(i,j-1) + $b(i,j+1)) + $c
    end do
  end do" ;;
    1) echo "  s = 0
  do j = 1, n
    do i = 1, n
      s = max(s, abs($a(i,j) - $b(i,j)))
    end do
  end do
  total = total + s * $c" ;;
    2) echo "  $a(2:n,:) = 0.5d0 * ($a(2:n,:) + $b(1:n-1,:)) - $c" ;;
    3) echo "  do j = 1, n
    do i = 2, n
      $a(i,j) = 0.5d0 * $a(i-1,j) + $c * $b(i,j)
    end do
  end do" ;;
    4) echo "  do j = 1, n - 1
    do i = 1, n
      t = $b(i,j+1) - $b(i,j)
      if (t > 0) then
        $a(i,j) = $b(i,j) + $c * t
      end if
    end do
  end do" ;;
    5) echo "  do i = 1, n
    $a(i,1) = $b(i,2) + $c
    $a(i,n) = $b(i,n-1)
  end do" ;;
    6) echo "  do j = 1, n
    do i = 1, j
      $a(i,j) = 0.5d0 * ($a(i,j) + $b(i,j)) + $c
    end do
  end do" ;;
    7) echo "  if (total >= 0) then
    where ($b > $c) $a = 0.5d0 * ($a + $b)
    total = total + $c * maxval(abs($a))
  end if" ;;
    esac
}

# nests FIRST A B C: four nests, which pass values round three arrays.
nests() {
    nest "$1" "$2" "$3"
    nest $(($1 + 1)) "$3" "$4"
    nest $(($1 + 3)) "$4" "$2"
    nest $(($1 + 6)) "$2" "$3"
}

scalars='  integer :: i, j
  real(8) :: s, t'

# distribute ARRAYS: nothing in the shapes whose layouts are inferred.
distribute() {
    case $shape in
    *-plain) ;;
    *) echo "!hpf\$ distribute (*,block) :: $1" ;;
    esac
}

# each COUNT COMMAND: runs the command with each number from 1.
each() {
    k=1
    while [ "$k" -le "$1" ]; do
        "$2" "$k"
        k=$((k + 1))
    done
}

# main COUNT COMMAND: a time loop around what the command prints for each number.
main() {
    echo "program main
  implicit none
  integer, parameter :: n = 200
  real(8) :: u(n,n), v(n,n), total
  integer :: step"
    distribute 'u, v'
    echo "  u = 1
  v = 2
  total = 0
  do step = 1, 2"
    each "$1" "$2"
    echo "  end do
  print '(2es14.6)', total, maxval(u)
end program"
}

# routine NUMBER [LAST_STATEMENT]: works on its arguments and on an automatic array.
routine() {
    echo "subroutine work$1(n, u, v, total)
  implicit none
  integer :: n
  real(8) :: u(n,n), v(n,n), w(n,n), total
$scalars"
    distribute w
    echo '  w = v'
    nests "$1" u v w
    echo "${2-}
end subroutine"
}

call_routine() {
    echo "    call work$1(n, u, v, total)"
}

# Each level calls the next from two places, so there are 2**levels paths to the last.
level() {
    if [ "$1" -lt "$count" ]; then
        routine "$1" "  if (total < 0) then
    call work$(($1 + 1))(n, w, u, total)
  else
    call work$(($1 + 1))(n, v, u, total)
  end if"
    else
        routine "$1"
    fi
}

# A module has arrays of its own, and uses the module of half its number.
module() {
    echo "module part$1"
    [ "$1" -eq 1 ] || echo "  use part$(($1 / 2))"
    echo "  implicit none
  real(8), allocatable :: p$1(:,:), q$1(:,:)"
    distribute "p$1, q$1"
    echo "contains
subroutine work$1(n, u, total)
  integer, intent(in) :: n
  real(8), intent(inout) :: u(:,:), total
$scalars
  if (.not. allocated(p$1)) allocate(p$1(n,n), q$1(n,n))
  p$1 = u
  q$1 = p$((($1 + ($1 == 1)) / 2))"
    nests "$1" u "p$1" "q$1"
    echo "end subroutine
end module
subroutine enter$1(n, u, total)
  use part$1
  integer :: n
  real(8) :: u(n,n), total
  call work$1(n, u, total)
end subroutine"
}

call_module() {
    echo "    call enter$1(n, u, total)"
}

# All routines share one COMMON block, and each ten another.
common() {
    echo "subroutine work$1(total)
  implicit none
  integer, parameter :: n = 200
  real(8) :: u(n,n), p(n,n), q(n,n), total
  common /all/ u
  common /group$(($1 / 10))/ p, q
$scalars"
    distribute 'u, p, q'
    echo "  p = 1
  q = 2
  if (total == 0) u = 3"
    nests "$1" u p q
    echo 'end subroutine'
}

call_common() {
    echo "    call work$1(total)"
}

# Old style: slices of one work array, a linearized subscript, a loop of jumps and saved state.
legacy() {
    echo "subroutine work$1(n, w, total)
  implicit real(8) (a-h, o-z)
  dimension w(*)
  common /counts/ ncalls
  ncalls = ncalls + 1
  call flat$1(n, w, w(1 + n * n))
  call shaped$1(n, w, w(1 + n * n), w(1 + 2 * n * n), total)
end subroutine
subroutine flat$1(n, x, y)
  implicit real(8) (a-h, o-z)
  dimension x(*), y(*)
  save weight
  data weight /0.5d0/
  mix(k) = mod(k + $1, 7)
  j = 1
10 k = (j - 1) * n
  do 20 i = 1, n
    k = k + 1
    y(k) = weight * x(k) + mix(i)
20 continue
  j = j + 1
  if (j <= n) go to 10
  weight = weight / 2
end subroutine
subroutine shaped$1(n, u, v, w, total)
  real(8) :: u(n,n), v(n,n), w(n,n), total
$scalars
  w = v"
    nests "$1" u v w
    echo "  if (total < 0) write (6, *) 'negative in $1', total
end subroutine"
}

legacy_main() {
    echo "program main
  parameter (n = 200)
  real(8) :: w(3 * n * n), total
  common /counts/ ncalls
  ncalls = 0
  total = 0
  w = 1
  do k = 1, 2"
    each "$count" call_legacy
    echo "  end do
  print '(i8, es14.6)', ncalls, total
end program"
}

call_legacy() {
    echo "    call work$1(n, w, total)"
}

# One routine, with one more array for each ten nests.
long() {
    arrays=$((count / 10 + 2))
    echo "subroutine work1(n, u, v, total)
  implicit none
  integer :: n
  real(8) :: u(n,n), v(n,n), total
$scalars"
    each "$arrays" declare_array
    each "$arrays" fill_array
    each "$count" long_nest
    echo '  u = a1
end subroutine'
}

declare_array() {
    echo "  real(8) :: a$1(n,n)"
    distribute "a$1"
}

fill_array() {
    echo "  a$1 = u + v"
}

long_nest() {
    nest "$1" "a$(($1 % arrays + 1))" "a$((($1 + 1) % arrays + 1))"
}

case ${shape%-plain} in
routines) count=$((lines / 31)) && each "$count" routine && main "$count" call_routine ;;
levels) count=$((lines / 34)) && each "$count" level && main 1 call_routine ;;
modules) count=$((lines / 42)) && each "$count" module && main "$count" call_module ;;
common) count=$((lines / 34)) && each "$count" common && main "$count" call_common ;;
legacy) count=$((lines / 53)) && each "$count" legacy && legacy_main ;;
long) count=$((lines / 5)) && long && main 1 call_routine ;;
*) echo "program.sh: there is no shape '$shape'" >&2 && exit 2 ;;
esac
