! The Fortran interface of scales.h, which describes it.

interface
  function hpfc_scales(scales, key, key_count) bind(C)
    import
    type(c_ptr) :: scales
    integer(c_int64_t), intent(in) :: key(*)
    integer(c_int), value :: key_count
    logical(c_bool) :: hpfc_scales
  end function

  subroutine hpfc_weigh(scales, points) bind(C)
    import
    type(c_ptr), value :: scales
    integer(c_int64_t), value :: points
  end subroutine

  subroutine hpfc_even_out(scales, home, dimension) bind(C)
    import
    type(c_ptr), value :: scales, home
    integer(c_int), value :: dimension
  end subroutine
end interface
