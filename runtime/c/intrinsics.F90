! The intrinsics that only the Fortran library can give, as external subroutines that C can call.
! A function's result is one more argument. src/flatten/system.c converts arguments to these kinds.
#include "dialect.inc"

#define BEGIN(name) subroutine JOIN(hpfc_call_,name)
#define END end subroutine

BEGIN(stop)(is_error, code, text)
  logical :: is_error
  integer, optional :: code
  character(*), optional :: text

  if (is_error .and. present(text)) error stop text
  if (is_error .and. present(code)) error stop code
  if (is_error) error stop
  if (present(text)) stop text
  if (present(code)) stop code
  stop
END

BEGIN(pause)(code, text)
  integer, optional :: code
  character(*), optional :: text

  if (present(text)) then
    pause text
  else if (present(code)) then
    pause code
  else
    pause
  end if
END

BEGIN(exit)(status)
  integer, optional :: status

  if (present(status)) call exit(status)
  call exit(0)
END

! Random numbers

#define RANDOM(name, kind) BEGIN(name)(x); real(kind) :: x; call random_number(x); END
RANDOM(random_number_4, 4)
RANDOM(random_number_8, 8)
RANDOM(random_number_10, EXTENDED)

BEGIN(random_seed)(count, put, get)
  integer, optional :: count, put(*), get(*)
  integer :: n

  call random_seed(size=n)
  if (present(count)) count = n
  if (present(put)) call random_seed(put=put(:n))
  if (present(get)) call random_seed(get=get(:n))
  if (.not. (present(count) .or. present(put) .or. present(get))) call random_seed()
END

BEGIN(random_init)(a, b); logical :: a, b; call random_init(a, b); END

! Clocks

#define CLOCK(name, kind) \
  BEGIN(name)(count, rate, most); integer(kind), optional :: count, rate, most; \
  integer(kind) :: c, r, m; call system_clock(c, r, m); \
  if (present(count)) count = c; if (present(rate)) rate = r; if (present(most)) most = m; END
CLOCK(system_clock_4, 4)
CLOCK(system_clock_8, 8)
BEGIN(cpu_time_4)(t); real(4) :: t; call cpu_time(t); END
BEGIN(cpu_time_8)(t); real(8) :: t; call cpu_time(t); END

BEGIN(date_and_time)(date, time, zone, values)
  character(*), optional :: date, time, zone
  integer, optional :: values(8)
  character(10) :: texts(3)
  integer :: numbers(8)

  call date_and_time(texts(1), texts(2), texts(3), numbers)
  if (present(date)) date = texts(1)
  if (present(time)) time = texts(2)
  if (present(zone)) zone = texts(3)
  if (present(values)) values = numbers
END

! The command line and the environment

BEGIN(get_command)(command, length, status)
  character(*), optional :: command
  integer, optional :: length, status

  call get_command(command, length, status)
END

BEGIN(get_command_argument)(number, value, length, status)
  integer :: number
  character(*), optional :: value
  integer, optional :: length, status

  call get_command_argument(number, value, length, status)
END

BEGIN(get_environment_variable)(name, value, length, status, trims)
  character(*) :: name
  character(*), optional :: value
  integer, optional :: length, status
  logical, optional :: trims

  call get_environment_variable(name, value, length, status, trims)
END

BEGIN(execute_command_line)(command, waits, exit_status, status, message)
  character(*) :: command
  logical, optional :: waits
  integer, optional :: exit_status, status
  character(*), optional :: message

  call execute_command_line(command, waits, exit_status, status, message)
END

! The rest, by their signatures

#define NOTHING(name) BEGIN(name)(); call name(); END
NOTHING(abort)

#define VALUE(name, type) BEGIN(name)(r); type :: r; r = name(); END
VALUE(second, real)
VALUE(getpid, integer)
VALUE(iargc, integer)
VALUE(command_argument_count, integer)

#define FUNCTION(name, from, to) BEGIN(name)(a, r); from :: a; to :: r; r = name(a); END

#define TEXT character(*)
#define VECTOR(type, n) type, dimension(n)
#define ONE(name, first) BEGIN(name)(a); first :: a; call name(a); END
ONE(sleep, integer)
ONE(fdate, TEXT)
ONE(getlog, TEXT)
BEGIN(flush)(unit); integer, optional :: unit; call flush(unit); END

#define TWO(name, first, second) BEGIN(name)(a, b); first :: a; second :: b; call name(a, b); END
TWO(etime, VECTOR(real, 2), real)
TWO(getarg, integer, TEXT)
TWO(getenv, TEXT, TEXT)

#define STATUS integer, optional :: status
#define ONE_AND_STATUS(name) BEGIN(name)(a, status); TEXT :: a; STATUS; call name(a, status); END
ONE_AND_STATUS(system)
ONE_AND_STATUS(getcwd)

#define TWO_AND_STATUS(name, first, second) \
  BEGIN(name)(a, b, status); first :: a; second :: b; STATUS; call name(a, b, status); END
TWO_AND_STATUS(rename, TEXT, TEXT)

BEGIN(access)(path, mode, r); TEXT :: path, mode; integer :: r; r = access(path, mode); END

! Elemental functions that libm lacks, for which C passes doubles

#define ELEMENTAL(name) FUNCTION(name, real(8), real(8))
ELEMENTAL(erfc_scaled)
ELEMENTAL(bessel_j0)
ELEMENTAL(bessel_j1)
ELEMENTAL(bessel_y0)
ELEMENTAL(bessel_y1)
ELEMENTAL(sind)
ELEMENTAL(cosd)
ELEMENTAL(tand)
ELEMENTAL(asind)
ELEMENTAL(acosd)
ELEMENTAL(atand)

#define OF_TWO(name, first) BEGIN(name)(a, b, r); first :: a; real(8) :: b, r; r = name(a, b); END
OF_TWO(atan2d, real(8))
OF_TWO(bessel_jn, integer)
OF_TWO(bessel_yn, integer)

! Extensions that flang lacks

#ifdef __GFORTRAN__
#define DRAW(name, type) \
  BEGIN(name)(flag, x); integer, optional :: flag; type :: x; \
  if (present(flag)) then; x = name(flag); else; x = name(); end if; END
DRAW(rand, real)
DRAW(irand, integer)
RANDOM(random_number_16, 16)
NOTHING(backtrace)
VALUE(time, integer)
VALUE(mclock, integer)
VALUE(time8, integer(8))
VALUE(mclock8, integer(8))
VALUE(getuid, integer)
VALUE(getgid, integer)
VALUE(ierrno, integer)
FUNCTION(secnds, real, real)
FUNCTION(isatty, integer, logical)
FUNCTION(fnum, integer, integer)
ONE(srand, integer)
ONE(idate, VECTOR(integer, 3))
ONE(itime, VECTOR(integer, 3))
ONE(gerror, TEXT)
ONE(perror, TEXT)
TWO(dtime, VECTOR(real, 2), real)
TWO(ltime, integer, VECTOR(integer, 9))
TWO(gmtime, integer, VECTOR(integer, 9))
TWO(ctime, integer, TEXT)
TWO(ftell, integer, integer)
ONE_AND_STATUS(hostnm)
ONE_AND_STATUS(chdir)
ONE_AND_STATUS(unlink)
ONE_AND_STATUS(fget)
ONE_AND_STATUS(fput)
TWO_AND_STATUS(link, TEXT, TEXT)
TWO_AND_STATUS(symlnk, TEXT, TEXT)
TWO_AND_STATUS(chmod, TEXT, TEXT)
TWO_AND_STATUS(stat, TEXT, VECTOR(integer, 13))
TWO_AND_STATUS(lstat, TEXT, VECTOR(integer, 13))
TWO_AND_STATUS(fstat, integer, VECTOR(integer, 13))
TWO_AND_STATUS(fgetc, integer, TEXT)
TWO_AND_STATUS(fputc, integer, TEXT)
BEGIN(fseek)(a, b, c, status); integer :: a, b, c; STATUS; call fseek(a, b, c, status); END
ELEMENTAL(cotand)
#endif
