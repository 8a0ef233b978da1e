! The Fortran interface of once.h, which describes it.

integer(c_int), parameter :: hpfc_stream_reads = 1
integer(c_int), parameter :: hpfc_stream_updates = 2
integer(c_int), parameter :: hpfc_stream_overwrites = 3

integer(c_int), parameter :: hpfc_stream_room = 131073

interface
  subroutine hpfc_share(variable, bytes) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: variable
    !DIR$ IGNORE_TKR (tkr) variable
    type(*), dimension(*) :: variable
    integer(c_int64_t), value :: bytes
  end subroutine

  subroutine hpfc_share_end() bind(C)
  end subroutine

  function hpfc_reach(subscript, highest, status) bind(C)
    import
    integer(c_int64_t), value :: subscript, status
    integer(c_int64_t) :: highest
    integer(c_int64_t) :: hpfc_reach
  end function

  subroutine hpfc_discard(value) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: value
    !DIR$ IGNORE_TKR (tkr) value
    type(*), dimension(*) :: value
  end subroutine

  subroutine hpfc_runtime_error(place, message, length) bind(C)
    import
    character(kind=c_char), intent(in) :: place(*)
    character(kind=c_char), intent(in) :: message(*)
    integer(c_int64_t), value :: length
  end subroutine

  subroutine hpfc_output_begin() bind(C)
  end subroutine

  subroutine hpfc_output_end(status) bind(C)
    import
    integer(c_int64_t), value :: status
  end subroutine

  subroutine hpfc_mute() bind(C)
  end subroutine

  subroutine hpfc_unmute() bind(C)
  end subroutine

  subroutine hpfc_keep_apart(variable, bytes, element_bytes) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: variable
    !DIR$ IGNORE_TKR (tkr) variable
    type(*), dimension(*) :: variable
    integer(c_int64_t), value :: bytes, element_bytes
  end subroutine

  subroutine hpfc_rejoin() bind(C)
  end subroutine

  function hpfc_calls_out() bind(C)
    import
    logical(c_bool) :: hpfc_calls_out
  end function

  function hpfc_stream(place, array, access) bind(C)
    import
    character(kind=c_char), intent(in) :: place(*)
    type(c_ptr), value :: array
    integer(c_int), value :: access
    type(c_ptr) :: hpfc_stream
  end function

  function hpfc_slot(stream, subscripts) bind(C)
    import
    integer(c_int), value :: stream
    integer(c_int64_t), intent(in) :: subscripts(*)
    integer(c_int64_t) :: hpfc_slot
  end function

  function hpfc_pieces(stream, bounds) bind(C)
    import
    integer(c_int), value :: stream
    integer(c_int64_t), intent(in) :: bounds(*)
    integer(c_int64_t) :: hpfc_pieces
  end function

  function hpfc_piece(stream, piece) bind(C)
    import
    integer(c_int), value :: stream
    integer(c_int64_t), value :: piece
    integer(c_int64_t) :: hpfc_piece
  end function

  subroutine hpfc_serve() bind(C)
  end subroutine
end interface
