! OPEN, CLOSE, INQUIRE and the statements that position files. A specifier cannot be left out at run
! time, so an absent one gets the value that means the same.
#include "dialect.inc"

module hpfc_rt_files
  use hpfc_rt_shim
  implicit none
  private

  type :: connection_type
    character(24) :: status = 'unknown', access = 'sequential', form = '', position = 'asis', &
                     action = '', convert = 'native', asynchronous = 'no'
    integer(c_int64_t) :: recl = huge(0)
  end type

contains

  ! What a statement asks for. To open a connected file again changes only what is named.
  type(connection_type) function connection_of(c) result(w)
    type(control_type), intent(in) :: c
    logical :: is_connected
    integer :: number, status

    w = connection_type()
    is_connected = .false.
    if (.not. c%newunit) inquire (c%unit, opened=is_connected, iostat=status)
    if (is_connected .and. is_given(c%file)) then
      inquire (file=chars(c%file), number=number)
      is_connected = number == c%unit
    end if
    if (is_connected) inquire (c%unit, access=w%access, form=w%form, action=w%action, recl=w%recl)
    w%status = word(c%status, w%status)
    w%access = word(c%access, w%access)
    if (w%form == '') w%form = merge('unformatted', 'formatted  ', &
                                     w%access == 'direct' .or. w%access == 'stream')
    w%form = word(c%form, w%form)
    w%position = word(c%position, merge('append', 'asis  ', w%access == 'append'))
    w%action = word(c%action, w%action)
    w%convert = word(c%convert, w%convert)
    w%asynchronous = word(c%asynchronous, w%asynchronous)
    if (w%access == 'append') w%access = 'sequential'
    if (c%recl /= 0 .or. (w%access == 'direct' .and. .not. is_connected)) w%recl = c%recl
  end function

  subroutine connect(c, w, unit, status, message)
    type(control_type), intent(in) :: c
    type(connection_type), intent(in) :: w
    integer, intent(inout) :: unit, status
    character(*), intent(inout) :: message

#define AND ,
#define ALWAYS status=w%status, access=w%access, form=w%form, action=w%action, convert=w%convert, \
  asynchronous=w%asynchronous, iostat=status, iomsg=message
#define BY_ACCESS(which) \
    if (w%access == 'direct') then; open (which, recl=w%recl, ALWAYS); \
    else if (w%access /= 'stream' .and. c%recl /= 0) then; \
    open (which, recl=w%recl, position=w%position, ALWAYS); \
    else if (is_given(c%encoding)) then; \
    open (which, encoding=chars(c%encoding), position=w%position, ALWAYS); \
    else; open (which, position=w%position, ALWAYS); end if

    if (c%newunit .and. is_given(c%file)) then
      BY_ACCESS(newunit=unit AND file=chars(c%file))
    else if (c%newunit) then
      BY_ACCESS(newunit=unit)
    else if (is_given(c%file)) then
      BY_ACCESS(unit AND file=chars(c%file))
    else
      BY_ACCESS(unit)
    end if
  end subroutine

  ! With no ACTION=, a file is opened for as much as it allows.
  subroutine open_file(c, unit, status, message)
    type(control_type), intent(in) :: c
    integer, intent(inout) :: unit, status
    character(*), intent(inout) :: message
    character(*), parameter :: actions(3) = [character(9) :: 'readwrite', 'read', 'write']
    type(connection_type) :: wanted
    integer :: i

    wanted = connection_of(c)
    if (wanted%action /= '') then
      call connect(c, wanted, unit, status, message)
    else
      do i = 1, size(actions)
        wanted%action = actions(i)
        call connect(c, wanted, unit, status, message)
        if (status /= 13 .and. status /= 30) exit ! EACCES and EROFS
      end do
    end if
    call set_modes(unit, modes_of(c, modes_type()), status, message)
  end subroutine

  subroutine hpfc_rt_file_statement(c, statement, outcome) bind(C)
    type(control_type), intent(in) :: c
    type(text_type), value :: statement
    type(outcome_type), intent(inout) :: outcome
    character(message_length) :: message
    integer :: unit, status

#define ENDING iostat=status, iomsg=message
    unit = int(c%unit)
    status = 0
    select case (word(statement, ''))
    case ('open')
      call open_file(c, unit, status, message)
    case ('close')
      if (is_given(c%status)) then
        close (unit, status=chars(c%status), ENDING)
      else
        close (unit, ENDING)
      end if
    case ('rewind')
      rewind (unit, ENDING)
    case ('backspace')
      backspace (unit, ENDING)
    case ('endfile')
      endfile (unit, ENDING)
    case ('flush')
      flush (unit, ENDING)
    end select
    call report(outcome, int(unit, c_int64_t), status, message)
  end subroutine

#define ASK(keyword, answer) case (QUOTED(keyword)); \
    if (is_given(c%file)) then; inquire (file=chars(c%file), keyword=answer, iostat=status); \
    else; inquire (c%unit, keyword=answer, iostat=status); end if

  integer(c_int64_t) function hpfc_inquire(c, question) result(count) bind(C)
    type(control_type), intent(in) :: c
    type(text_type), value :: question
    logical :: truth
    integer :: status

    count = 0
    truth = .false.
    select case (word(question, ''))
      ASK(exist, truth)
      ASK(opened, truth)
      ASK(named, truth)
      ASK(pending, truth)
      ASK(number, count)
      ASK(recl, count)
      ASK(nextrec, count)
      ASK(pos, count)
      ASK(size, count)
    end select
    if (truth) count = 1
  end function

  subroutine hpfc_inquire_text(c, question, variable) bind(C)
    type(control_type), intent(in) :: c
    type(text_type), value :: question, variable
    character(variable%length), pointer :: text
    integer :: status

    call c_f_pointer(variable%at, text)
    select case (word(question, ''))
      ASK(name, text)
      ASK(access, text)
      ASK(sequential, text)
      ASK(direct, text)
      ASK(stream, text)
      ASK(form, text)
      ASK(formatted, text)
      ASK(unformatted, text)
      ASK(position, text)
      ASK(action, text)
      ASK(read, text)
      ASK(write, text)
      ASK(readwrite, text)
      ASK(blank, text)
      ASK(decimal, text)
      ASK(delim, text)
      ASK(pad, text)
      ASK(round, text)
      ASK(sign, text)
      ASK(encoding, text)
      ASK(convert, text)
      ASK(asynchronous, text)
    end select
  end subroutine
end module hpfc_rt_files
