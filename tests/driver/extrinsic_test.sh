#!/bin/sh
# Extrinsic procedures that other compilers built, and those that hpfc refuses.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

test_foreign_code_is_local_or_serial_as_declared() {
    cat >main.f90 <<'END'
program main
  interface
    extrinsic(f77_local) function total(x)
      real(8), intent(in) :: x(:, :)
      real(8) :: total
!HPF$ DISTRIBUTE x(CYCLIC, *)
    end function
    extrinsic(hpf_local) subroutine double(x)
      real(8) :: x(:, :)
    end subroutine
    extrinsic(f77_serial) subroutine count_up(x, n)
      real(8) :: x(*)
      integer :: n
    end subroutine
  end interface
  real(8) :: a(10, 10)
!HPF$ DISTRIBUTE a(BLOCK, BLOCK)
  n = 100
  call count_up(a, n)
  call double(a)
  print '(f0.0, 1x, i0)', total(a), n
end program
END
    cat >total.c <<'END'
#include <mpi.h>
#include <stdio.h>
void f77_size_(int *size, const void *array, const int *dim);
double total_(const double *x)
{
    int size, all = -1;
    double sum = 0;
    f77_size_(&size, x, &all);
    for (int i = 0; i < size; i++)
        sum += x[i];
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return sum;
}
void count_up_(double *x, int *n)
{
    for (int i = 0; i < *n; i++)
        x[i] = i + 1;
    *n = -*n;
    puts("counted");
    fflush(stdout);
}
END
    cat >double.f90 <<'END'
subroutine double(x)
  real(8) :: x(:, :)
  x = 2 * x
end subroutine
END
    "$BACKEND" -c double.f90
    hpfc -c main.f90 total.c
    hpfc -Werror=fallback main.o total.o double.o
    same "counted 10100. -100" "$(on_three_ranks ./a.out | xargs)"
    hpfc --serial main.o total.o double.o
    same "counted 10100. -100" "$(./a.out | xargs)"
}

test_global_code_may_name_the_common_blocks_of_mpi() {
    cat >main.f90 <<'END'
program main
  use mpi
  integer :: requests(2) = MPI_REQUEST_NULL
  real(8) :: a(100000)
  a = 1
  do k = 1, 2
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, ierror)
    a = a + ierror + 1
  end do
  print '(f0.0)', sum(a)
end program
END
    hpfc -w main.f90
    same "300000." "$(on_three_ranks ./a.out)"
}

test_local_modules_compile_apart_and_write_on_every_rank() {
    cat >talk.f90 <<'END'
module talk
  use hpf_local_library
  use mpi
contains
  extrinsic(hpf_local) subroutine tell(x)
    real :: x(:)
    integer :: ranks, error
    call mpi_comm_size(mpi_comm_world, ranks, error)
    open (10, file='part' // achar(iachar('0') + my_processor()))
    write (10, '(3(i0, :, 1x))') size(x), global_size(x), ranks
    close (10)
  end subroutine
end module
END
    cat >main.f90 <<'END'
use talk
real :: a(4)
!HPF$ DISTRIBUTE a(BLOCK)
call tell(a)
end
END
    hpfc -c talk.f90
    hpfc -c main.f90
    hpfc -Wno-fallback main.o talk.o
    on_three_ranks ./a.out
    same "2 4 3 2 4 3 0 4 3" "$(cat part0 part1 part2 | xargs)"
}

test_stop_in_a_serial_procedure_ends_the_job() {
    cat >main.f90 <<'END'
real :: a(4)
!HPF$ DISTRIBUTE a(BLOCK)
a = 1
call check(a)
print *, 'not reached'
contains
extrinsic(hpf_serial) subroutine check(x)
  real :: x(:)
  print '(f0.0)', sum(x)
  stop 3
end subroutine
end
END
    hpfc main.f90
    status=0
    on_three_ranks ./a.out >output 2>../messages || status=$?
    same "3 4." "$status $(cat output)"
}

test_what_cannot_be_honoured_is_refused() {
    cat >main.f90 <<'END'
use hpf_local_library
real :: a(4)
real, pointer :: shared(:)
a = part(a)
call point(shared)
call outer(a)
contains
extrinsic(hpf_local) function part(x)
  real :: x(:), part(size(x))
  part = x
end function
extrinsic(hpf_serial) subroutine point(p)
  real, pointer :: p(:)
  allocate (p(3))
end subroutine
extrinsic(hpf_local) subroutine outer(x)
  real :: x(:), work(3)
  call inner(x)
  print *, global_size(work)
end subroutine
extrinsic(hpf_local) subroutine inner(x)
  real :: x(:)
  print *, global_size(x)
end subroutine
end
END
    refuses "main.f90:18:8: error: 'inner' asks about its global arguments" main.f90
    sed -i '/call inner/d' main.f90
    refuses "main.f90:4:5: error: an extrinsic procedure that is local and returns an array" main.f90
    sed -i '/a = part/d' main.f90
    refuses "argument 'array' of 'global_size' must be a dummy argument" main.f90
    sed -i '/global_size(work)/d' main.f90
    refuses "the serial procedure 'point' may change 'p', which holds pointers" main.f90
}

run_tests
