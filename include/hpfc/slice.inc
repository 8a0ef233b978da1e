! The Fortran interface of slice.h, which describes it.

integer(c_int), parameter :: hpfc_at_home = 0
integer(c_int), parameter :: hpfc_passed_over = 1
integer(c_int), parameter :: hpfc_dwelt_on = 2

interface
  subroutine hpfc_pool(array, bytes, object, has_values) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: array
    !DIR$ IGNORE_TKR (tkr) array
    type(*), dimension(*) :: array
    integer(c_int64_t), value :: bytes
    integer(c_int), value :: object
    integer(c_int), value :: has_values
  end subroutine

  subroutine hpfc_pool_end(array) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: array
    !DIR$ IGNORE_TKR (tkr) array
    type(*), dimension(*) :: array
  end subroutine

  subroutine hpfc_propose(array, bytes, role, uses, stores) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: array
    !DIR$ IGNORE_TKR (tkr) array
    type(*), dimension(*) :: array
    integer(c_int64_t), value :: bytes
    integer(c_int), value :: role
    integer(c_int64_t), value :: uses
    integer(c_int64_t), value :: stores
  end subroutine

  function hpfc_accepts() bind(C)
    import
    logical(c_bool) :: hpfc_accepts
  end function

  function hpfc_slice(name, home, rank, bounds, halo, element_bytes, formats, leader) bind(C)
    import
    character(kind=c_char), intent(in) :: name(*)
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: home
    !DIR$ IGNORE_TKR (tkr) home
    type(*), dimension(*) :: home
    integer(c_int), value :: rank
    integer(c_int64_t), intent(in) :: bounds(*)
    integer(c_int64_t), intent(in) :: halo(*)
    integer(c_int64_t), value :: element_bytes
    integer(c_int64_t), intent(in) :: formats(*)
    type(c_ptr), value :: leader
    type(c_ptr) :: hpfc_slice
  end function

  subroutine hpfc_fold(home, element_bytes, count, shape) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: home
    !DIR$ IGNORE_TKR (tkr) home
    type(*), dimension(*) :: home
    integer(c_int64_t), value :: element_bytes
    integer(c_int64_t), value :: count
    integer(c_int64_t), intent(inout) :: shape(*)
  end subroutine

  subroutine hpfc_fetch(slice, box) bind(C)
    import
    type(c_ptr), value :: slice
    integer(c_int64_t), intent(in) :: box(*)
  end subroutine

  subroutine hpfc_claim(slice, box) bind(C)
    import
    type(c_ptr), value :: slice
    integer(c_int64_t), intent(in) :: box(*)
  end subroutine

  subroutine hpfc_dwell(slice) bind(C)
    import
    type(c_ptr), value :: slice
  end subroutine

  subroutine hpfc_fetch_home(array, element_bytes, first, last) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: array
    !DIR$ IGNORE_TKR (tkr) array
    type(*), dimension(*) :: array
    integer(c_int64_t), value :: element_bytes
    integer(c_int64_t), value :: first
    integer(c_int64_t), value :: last
  end subroutine

  subroutine hpfc_claim_home(array, element_bytes, first, last) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: array
    !DIR$ IGNORE_TKR (tkr) array
    type(*), dimension(*) :: array
    integer(c_int64_t), value :: element_bytes
    integer(c_int64_t), value :: first
    integer(c_int64_t), value :: last
  end subroutine
end interface
