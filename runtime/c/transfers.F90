! One READ and one WRITE for each form of control list. All have the same list of items: a tree of
! implied DOs, each leaf of which fetches a run of elements and transfers it through the pointer of
! its type. After the last run, the loops that have not begun are empty.
#include "dialect.inc"

module hpfc_rt_transfers
  use hpfc_rt_shim
  implicit none
  private

  type, bind(C) :: run_type
    type(c_ptr) :: first
    integer(c_int64_t) :: count, bytes, type
  end type

  interface
    logical(c_bool) function hpfc_rt_next_run(run) bind(C)
      import
      type(run_type) :: run
    end function
  end interface

  integer(1), pointer :: v101(:)
  integer(2), pointer :: v102(:)
  integer(4), pointer :: v104(:)
  integer(8), pointer :: v108(:)
  integer(16), pointer :: v116(:)
  real(4), pointer :: v204(:)
  real(8), pointer :: v208(:)
  real(EXTENDED), pointer :: v210(:)
  real(16), pointer :: v216(:)
  complex(4), pointer :: v304(:)
  complex(8), pointer :: v308(:)
  complex(EXTENDED), pointer :: v310(:)
  complex(16), pointer :: v316(:)
  logical(1), pointer :: v401(:)
  logical(2), pointer :: v402(:)
  logical(4), pointer :: v404(:)
  logical(8), pointer :: v408(:)
  logical(WIDEST_LOGICAL), pointer :: v416(:)
  character(:), pointer :: v501(:)
  integer :: fetched_type

#define FOR_NUMBERS(X) X(101) X(102) X(104) X(108) X(116) X(204) X(208) X(210) X(216) \
  X(304) X(308) X(310) X(316) X(401) X(402) X(404) X(408) X(416)

#define WANTED(type) (JOIN(v,type), k = 1, merge(1, 0, fetched_type == type)),
#define LEAF (FOR_NUMBERS(WANTED) WANTED(501) j = 1, fetch(has_ended, as_bytes))
#define TEN(i) i = 1, merge(0, 10, has_ended))
#define ITEMS (((((((((((LEAF, TEN(i1), TEN(i2), TEN(i3), TEN(i4), TEN(i5), TEN(i6), \
  TEN(i7), TEN(i8), TEN(i9), TEN(i10), TEN(i11)
#define ENDING iostat=status, iomsg=message) ITEMS
#define INDICES i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11, j, k

contains

  subroutine point_at(run)
    type(run_type), intent(in) :: run
    character(run%bytes), pointer :: strings(:)

    fetched_type = int(run%type)
    select case (fetched_type)
#define POINT(type) case (type); call c_f_pointer(run%first, JOIN(v,type), [run%count]);
      FOR_NUMBERS(POINT)
    case default
      call c_f_pointer(run%first, strings, [run%count])
      v501 => strings
    end select
  end subroutine

  ! A pointer array travels an element at a time, and one long string at once.
  recursive integer function fetch(has_ended, as_bytes)
    logical, intent(inout) :: has_ended
    logical, intent(in) :: as_bytes
    type(run_type) :: run

    if (.not. has_ended) has_ended = .not. hpfc_rt_next_run(run)
    if (.not. has_ended .and. as_bytes) run = run_type(run%first, 1, run%count * run%bytes, 501)
    if (.not. has_ended) call point_at(run)
    fetch = merge(0, 1, has_ended)
  end function

  logical function keeps_byte_order(c)
    type(control_type), intent(in) :: c
    character(*), parameter :: native = &
      merge('LITTLE_ENDIAN', 'BIG_ENDIAN   ', transfer([1_1, 0_1], 0_2) == 1)
    character(24) :: order
    integer :: status

    inquire (c%unit, convert=order, iostat=status)
    keeps_byte_order = status == 0 .and. (order == native .or. order == 'NATIVE')
  end function

  recursive subroutine transfer_internal(c, reads, format, status, message)
    type(control_type), intent(in) :: c
    logical, intent(in) :: reads
    character(*), intent(in) :: format
    integer IS_VOLATILE :: status
    character(*), intent(inout) :: message
    character(c%internal%length), pointer :: records(:), record
    type(modes_type) :: m
    logical IS_VOLATILE :: has_ended
    logical, parameter :: as_bytes = .false.
    integer :: INDICES

#define INPUT_MODES blank=m%blank, decimal=m%decimal, pad=m%pad, round=m%round
#define OUTPUT_MODES decimal=m%decimal, round=m%round, sign=m%sign
#define ALL_FORMS(unit) \
    if (reads .and. c%is_list) then; read (unit, *, INPUT_MODES, ENDING; \
    else if (reads) then; read (unit, format, INPUT_MODES, ENDING; \
    else if (c%is_list) then; write (unit, *, delim=m%delim, OUTPUT_MODES, ENDING; \
    else; write (unit, format, OUTPUT_MODES, ENDING; end if

    has_ended = .false.
    m = modes_of(c, modes_type('null', 'point', 'none', 'yes', 'processor_defined', &
                               'processor_defined'))
    call c_f_pointer(c%internal%at, record)
    call c_f_pointer(c%internal%at, records, [c%records])
    if (c%records == 1) then
      ALL_FORMS(record)
    else
      ALL_FORMS(records)
    end if
  end subroutine

  recursive subroutine transfer_external(c, reads, format, size, status, message)
    type(control_type), intent(in) :: c
    logical, intent(in) :: reads
    character(*), intent(in) :: format
    integer(c_int64_t), intent(inout) :: size
    integer IS_VOLATILE :: status
    character(*), intent(inout) :: message
    character(24) :: advance
    logical IS_VOLATILE :: has_ended
    logical :: as_bytes
    integer :: INDICES

#define EITHER(control) \
    if (reads) then; read (c%unit, control, ENDING; else; write (c%unit, control, ENDING; end if
#define AND ,

    has_ended = .false.
    as_bytes = .not. (c%is_list .or. is_given(c%fmt))
    if (as_bytes) as_bytes = keeps_byte_order(c)
    advance = 'yes'
    if (is_given(c%advance)) advance = word(c%advance, '')
    if (c%is_list .and. c%pos == 0) then
      EITHER(*)
    else if (c%is_list) then
      EITHER(* AND pos=c%pos)
    else if (.not. is_given(c%fmt) .and. c%rec /= 0) then
      EITHER(rec=c%rec)
    else if (.not. is_given(c%fmt) .and. c%pos /= 0) then
      EITHER(pos=c%pos)
    else if (.not. is_given(c%fmt) .and. reads) then
      read (c%unit, ENDING
    else if (.not. is_given(c%fmt)) then
      write (c%unit, ENDING
    else if (c%rec /= 0) then
      EITHER(format AND rec=c%rec)
    else if (reads .and. advance == 'no' .and. c%pos == 0) then
      read (c%unit, format, advance='no', size=size, ENDING
    else if (reads .and. advance == 'no') then
      read (c%unit, format, advance='no', size=size, pos=c%pos, ENDING
    else if (c%pos /= 0) then
      EITHER(format AND advance=advance AND pos=c%pos)
    else if (is_given(c%advance)) then
      EITHER(format AND advance=advance)
    else
      EITHER(format)
    end if
  end subroutine

  ! The modes of a statement are those of its unit for as long as it runs.
  recursive subroutine hpfc_rt_transfer(c, reads, outcome) bind(C)
    type(control_type), intent(in) :: c
    logical(c_bool), value :: reads
    type(outcome_type), intent(inout) IS_VOLATILE :: outcome
    character(c%fmt%length), pointer :: format
    character(message_length) :: message, ignored_message
    type(modes_type) :: old, new
    integer(c_int64_t) :: size
    integer :: ignored

    size = 0
    call c_f_pointer(c%fmt%at, format)
    if (is_given(c%internal)) then
      call transfer_internal(c, logical(reads), format, outcome%status, message)
    else if (has_modes(c)) then
      new = modes_of(c, modes_type())
      inquire (c%unit, blank=old%blank, decimal=old%decimal, delim=old%delim, pad=old%pad, &
               round=old%round, sign=old%sign, iostat=ignored)
      if (new%delim == '') old%delim = ''
      if (old%round == 'UNSPECIFIED') old%round = 'processor_defined'
      call set_modes(int(c%unit), new, outcome%status, message)
      if (outcome%status == 0) &
        call transfer_external(c, logical(reads), format, size, outcome%status, message)
      ignored = 0
      call set_modes(int(c%unit), old, ignored, ignored_message)
    else
      call transfer_external(c, logical(reads), format, size, outcome%status, message)
    end if
    call report(outcome, size, (outcome%status), message)
  end subroutine

  subroutine hpfc_rt_write_member(c, run) bind(C)
    type(control_type), intent(in) :: c
    type(run_type), intent(in) :: run
    character(c%internal%length), pointer :: records(:)
    character(run%bytes), pointer :: strings(:)
#define GROUP(type) namelist /JOIN(g,type)/ JOIN(v,type);
    FOR_NUMBERS(GROUP)
    namelist /g501/ strings

    call point_at(run)
    call c_f_pointer(c%internal%at, records, [c%records])
    select case (fetched_type)
#define MODES delim=word(c%delim, 'quote'), decimal=word(c%decimal, 'point')
#define WRITE_GROUP(type) case (type); write (records, nml=JOIN(g,type), MODES);
      FOR_NUMBERS(WRITE_GROUP)
    case default
      call c_f_pointer(run%first, strings, [run%count])
      write (records, nml=g501, MODES)
    end select
  end subroutine
end module hpfc_rt_transfers
