! The Fortran interface of stamps.h, which describes it.

interface
  subroutine hpfc_stamps_clear(stamps, count) bind(C)
    import
    integer(c_int64_t) :: stamps(*)
    integer(c_int64_t), value :: count
  end subroutine

  subroutine hpfc_stamps_settle(stamps, count, array, element_bytes) bind(C)
    import
    integer(c_int64_t), intent(in) :: stamps(*)
    integer(c_int64_t), value :: count, element_bytes
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: array
    !DIR$ IGNORE_TKR (tkr) array
    type(*), dimension(*) :: array
  end subroutine
end interface
