! The Fortran interface of array.h, which describes it.

integer(c_int), parameter :: hpfc_max_rank = 7

integer(c_int), parameter :: hpfc_whole = 0
integer(c_int), parameter :: hpfc_block = 1
integer(c_int), parameter :: hpfc_cyclic = 2
integer(c_int), parameter :: hpfc_gen_block = 3

integer(c_int), parameter :: hpfc_fixed = 0
integer(c_int), parameter :: hpfc_replicated = -1

integer(c_int64_t), parameter :: hpfc_assumed = huge(0_c_int64_t)

interface
  function hpfc_new(name, rank, bounds, halo, element_bytes) bind(C)
    import
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int), value :: rank
    integer(c_int64_t), intent(in) :: bounds(*)
    integer(c_int64_t), intent(in) :: halo(*)
    integer(c_int64_t), value :: element_bytes
    type(c_ptr) :: hpfc_new
  end function

  function hpfc_lacks_room(rank, bounds, element_bytes) bind(C)
    import
    integer(c_int), value :: rank
    integer(c_int64_t), intent(in) :: bounds(*)
    integer(c_int64_t), value :: element_bytes
    logical(c_bool) :: hpfc_lacks_room
  end function

  function hpfc_wrap(data, rank, bounds, element_bytes) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: data
    !DIR$ IGNORE_TKR (tkr) data
    type(*), dimension(*) :: data
    integer(c_int), value :: rank
    integer(c_int64_t), intent(in) :: bounds(*)
    integer(c_int64_t), value :: element_bytes
    type(c_ptr) :: hpfc_wrap
  end function

  subroutine hpfc_free(array) bind(C)
    import
    type(c_ptr) :: array
  end subroutine

  pure function hpfc_lbound(array, dimension) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: dimension
    integer(c_int64_t) :: hpfc_lbound
  end function

  pure function hpfc_ubound(array, dimension) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: dimension
    integer(c_int64_t) :: hpfc_ubound
  end function

  pure function hpfc_size(array, dimension) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: dimension
    integer(c_int64_t) :: hpfc_size
  end function

  subroutine hpfc_bind(to, from) bind(C)
    import
    type(c_ptr) :: to
    type(c_ptr), value :: from
  end subroutine

  subroutine hpfc_duplicate(array) bind(C)
    import
    type(c_ptr) :: array
  end subroutine

  subroutine hpfc_abandon(array) bind(C)
    import
    type(c_ptr), value :: array
  end subroutine

  subroutine hpfc_distribute(array, formats, onto) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), intent(in) :: formats(*)
    integer(c_int64_t), intent(in) :: onto(*)
  end subroutine

  subroutine hpfc_align(array, target, target_rank, subscripts) bind(C)
    import
    type(c_ptr), value :: array, target
    integer(c_int), value :: target_rank
    integer(c_int64_t), intent(in) :: subscripts(*)
  end subroutine

  function hpfc_section(parent, subscripts) bind(C)
    import
    type(c_ptr), value :: parent
    integer(c_int64_t), intent(in) :: subscripts(*)
    type(c_ptr) :: hpfc_section
  end function

  function hpfc_dummy(actual, rank, bounds) bind(C)
    import
    type(c_ptr), value :: actual
    integer(c_int), value :: rank
    integer(c_int64_t), intent(in) :: bounds(*)
    type(c_ptr) :: hpfc_dummy
  end function

  subroutine hpfc_get(array, subscripts, value) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), intent(in) :: subscripts(*)
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: value
    !DIR$ IGNORE_TKR (tkr) value
    type(*), dimension(*) :: value
  end subroutine

  subroutine hpfc_cut_apart(array) bind(C)
    import
    type(c_ptr), value :: array
  end subroutine

  subroutine hpfc_favour(array, subscript) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), value :: subscript
  end subroutine

  function hpfc_rows_around(array, row, side) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), value :: row
    integer(c_int), value :: side
    integer(c_int64_t) :: hpfc_rows_around
  end function

  function hpfc_panel(array, dimension) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: dimension
    integer(c_int64_t) :: hpfc_panel
  end function

  function hpfc_stores(array, subscripts) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), intent(in) :: subscripts(*)
    logical(c_bool) :: hpfc_stores
  end function

  subroutine hpfc_put(array, subscripts, value) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), intent(in) :: subscripts(*)
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: value
    !DIR$ IGNORE_TKR (tkr) value
    type(*), dimension(*) :: value
  end subroutine

  subroutine hpfc_balance() bind(C)
  end subroutine

  subroutine hpfc_gather(array, whole) bind(C)
    import
    type(c_ptr), value :: array
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: whole
    !DIR$ IGNORE_TKR (tkr) whole
    type(*), dimension(*) :: whole
  end subroutine

  subroutine hpfc_scatter(array, whole) bind(C)
    import
    type(c_ptr), value :: array
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: whole
    !DIR$ IGNORE_TKR (tkr) whole
    type(*), dimension(*) :: whole
  end subroutine

  subroutine hpfc_put_changes(array, subscripts, value, before) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), intent(in) :: subscripts(*)
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: value, before
    !DIR$ IGNORE_TKR (tkr) value, (tkr) before
    type(*), dimension(*) :: value, before
  end subroutine

  subroutine hpfc_scatter_changes(array, whole, before) bind(C)
    import
    type(c_ptr), value :: array
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: whole, before
    !DIR$ IGNORE_TKR (tkr) whole, (tkr) before
    type(*), dimension(*) :: whole, before
  end subroutine
end interface
