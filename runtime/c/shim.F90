! The types of include/hpfc/c/io.h and shim.h, and the modes of a connection.
module hpfc_rt_shim
  use, intrinsic :: iso_c_binding
  implicit none

  integer, parameter :: message_length = 512

  type, bind(C) :: text_type
    type(c_ptr) :: at
    integer(c_int64_t) :: length
  end type

  type, bind(C) :: control_type
    integer(c_int64_t) :: unit, rec, pos, recl
    type(text_type) :: fmt, advance, file, status, access, form, position, action, encoding, &
                       convert, asynchronous, blank, decimal, delim, pad, round, sign, iomsg
    logical(c_bool) :: is_list, newunit, err, end, eor
    type(text_type) :: nml, internal
    integer(c_int64_t) :: records
    type(c_ptr) :: place
  end type

  type, bind(C) :: outcome_type
    integer(c_int64_t) :: result
    integer(c_int) :: status
    character(kind=c_char) :: message(message_length)
  end type

  ! Those that can change while a unit is connected. A blank one is left as it is.
  type :: modes_type
    character(24) :: blank = '', decimal = '', delim = '', pad = '', round = '', sign = ''
  end type

contains

  logical function is_given(text)
    type(text_type), intent(in) :: text

    is_given = c_associated(text%at)
  end function

  function chars(text)
    type(text_type), intent(in) :: text
    character(text%length), pointer :: chars

    call c_f_pointer(text%at, chars)
  end function

  ! The value of a specifier in lower case, or else a default.
  character(24) function word(text, default)
    type(text_type), intent(in) :: text
    character(*), intent(in) :: default
    integer :: i

    word = default
    if (is_given(text)) word = chars(text)
    do i = 1, len_trim(word)
      if (word(i:i) >= 'A' .and. word(i:i) <= 'Z') word(i:i) = achar(iachar(word(i:i)) + 32)
    end do
  end function

  logical function has_modes(c)
    type(control_type), intent(in) :: c

    has_modes = is_given(c%blank) .or. is_given(c%decimal) .or. is_given(c%delim) .or. &
                is_given(c%pad) .or. is_given(c%round) .or. is_given(c%sign)
  end function

  type(modes_type) function modes_of(c, default)
    type(control_type), intent(in) :: c
    type(modes_type), intent(in) :: default

    modes_of = default
    if (.not. has_modes(c)) return
    modes_of = modes_type(word(c%blank, default%blank), word(c%decimal, default%decimal), &
                          word(c%delim, default%delim), word(c%pad, default%pad), &
                          word(c%round, default%round), word(c%sign, default%sign))
  end function

  subroutine set_modes(unit, modes, status, message)
    integer, intent(in) :: unit
    type(modes_type), intent(in) :: modes
    integer, intent(inout) :: status
    character(*), intent(inout) :: message

#define SET(mode) \
    if (status == 0 .and. modes%mode /= '') open (unit, mode=modes%mode, iostat=status, iomsg=message)
    SET(blank)
    SET(decimal)
    SET(delim)
    SET(pad)
    SET(round)
    SET(sign)
  end subroutine

  subroutine report(outcome, result, status, message)
    type(outcome_type), intent(inout) :: outcome
    integer(c_int64_t), intent(in) :: result
    integer, intent(in) :: status
    character(message_length), intent(in) :: message

    outcome%result = result
    outcome%status = status
    if (status /= 0) outcome%message = transfer(message, outcome%message)
  end subroutine
end module hpfc_rt_shim
