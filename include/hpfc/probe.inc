! The Fortran interface of probe.h, which describes it.

interface
  function hpfc_probe(probe, key, key_count) bind(C)
    import
    type(c_ptr) :: probe
    integer(c_int64_t), intent(in) :: key(*)
    integer(c_int), value :: key_count
    logical(c_bool) :: hpfc_probe
  end function

  subroutine hpfc_probe_array(data, bytes) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: data
    !DIR$ IGNORE_TKR (tkr) data
    type(*), dimension(*) :: data
    integer(c_int64_t), value :: bytes
  end subroutine

  subroutine hpfc_probe_read(data, bytes) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: data
    !DIR$ IGNORE_TKR (tkr) data
    type(*), dimension(*) :: data
    integer(c_int64_t), value :: bytes
  end subroutine

  subroutine hpfc_probe_write(data, bytes) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: data
    !DIR$ IGNORE_TKR (tkr) data
    type(*), dimension(*) :: data
    integer(c_int64_t), value :: bytes
  end subroutine

  function hpfc_probe_passed(probe) bind(C)
    import
    type(c_ptr), value :: probe
    logical(c_bool) :: hpfc_probe_passed
  end function
end interface
