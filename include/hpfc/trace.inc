! The Fortran interface of trace.h, which describes it. Pure procedures are traced too.

interface
  pure subroutine hpfc_trace_begin(path, axes, spans) bind(C)
    import
    character(kind=c_char), intent(in) :: path(*)
    integer(c_int), value :: axes
    integer(c_int64_t), intent(in) :: spans(*)
  end subroutine

  pure subroutine hpfc_trace_iterate(loop, indices) bind(C)
    import
    integer(c_int), value :: loop
    integer(c_int64_t), intent(in) :: indices(*)
  end subroutine

  pure subroutine hpfc_trace_access(site, variable, writes, address, rank, subscripts) bind(C)
    import
    integer(c_int), value :: site, variable, writes, rank
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: address
    !DIR$ IGNORE_TKR (tkr) address
    type(*), intent(in), dimension(*) :: address
    integer(c_int64_t), intent(in) :: subscripts(*)
  end subroutine

  pure subroutine hpfc_trace_pass(slot, variable, address) bind(C)
    import
    integer(c_int), value :: slot, variable
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: address
    !DIR$ IGNORE_TKR (tkr) address
    type(*), intent(in), dimension(*) :: address
  end subroutine

  pure subroutine hpfc_trace_origin(address, variable) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: address
    !DIR$ IGNORE_TKR (tkr) address
    type(*), intent(in), dimension(*) :: address
    integer(c_int), intent(out) :: variable
  end subroutine

  pure subroutine hpfc_trace_end() bind(C)
  end subroutine
end interface
