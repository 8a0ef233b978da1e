! The Fortran interface of library.h, which describes it.

integer(c_int), parameter :: hpfc_prefix = 0
integer(c_int), parameter :: hpfc_suffix = 1
integer(c_int), parameter :: hpfc_scatter_onto = 2
integer(c_int), parameter :: hpfc_sort_up = 3
integer(c_int), parameter :: hpfc_sort_down = 4
integer(c_int), parameter :: hpfc_grade_up = 5
integer(c_int), parameter :: hpfc_grade_down = 6

integer(c_int), parameter :: hpfc_character = 500
integer(c_int), parameter :: hpfc_copy = 0

interface
  subroutine hpfc_library_mapped(task, empty, result, array, mask, key) bind(C)
    import
    integer(c_int64_t), intent(in) :: task(*)
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: empty
    !DIR$ IGNORE_TKR (tkr) empty
    type(*), intent(in), dimension(*) :: empty
    type(c_ptr), value :: result, array, mask, key
  end subroutine

  pure subroutine hpfc_library_plain(task, empty, result, array, mask, key, sizes) bind(C)
    import
    integer(c_int64_t), intent(in) :: task(*), sizes(*)
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: empty, result, array, mask, key
    !DIR$ IGNORE_TKR (tkr) empty, result, array, mask, key
    type(*), intent(in), dimension(*) :: empty, array(*), mask(*), key(*)
    type(*), intent(inout) :: result(*)
  end subroutine
end interface
