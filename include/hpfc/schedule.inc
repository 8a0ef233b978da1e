! The Fortran interface of schedule.h, which describes it.

integer(c_int), parameter :: hpfc_list_reads = 0
integer(c_int), parameter :: hpfc_list_snapshot = 1
integer(c_int), parameter :: hpfc_list_reduces = 2
integer(c_int), parameter :: hpfc_list_scatters = 3
integer(c_int), parameter :: hpfc_list_updates = 4
integer(c_int), parameter :: hpfc_list_tested = 5

integer(c_int), parameter :: hpfc_note_reads = 0
integer(c_int), parameter :: hpfc_note_writes = 1
integer(c_int), parameter :: hpfc_note_runs = 2

interface
  subroutine hpfc_schedule(schedules) bind(C)
    import
    type(c_ptr) :: schedules
  end subroutine

  subroutine hpfc_list(schedules, array, description) bind(C)
    import
    type(c_ptr), value :: schedules, array
    integer(c_int64_t), intent(in) :: description(*)
  end subroutine

  subroutine hpfc_list_field(schedules, element, field, bytes) bind(C)
    import
    type(c_ptr), value :: schedules
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: element, field
    !DIR$ IGNORE_TKR (tkr) element, field
    type(*), dimension(*) :: element, field
    integer(c_int64_t), value :: bytes
  end subroutine

  subroutine hpfc_choose(schedules, nest, arrays, array_count, parameters, parameter_count) bind(C)
    import
    type(c_ptr), value :: schedules, nest
    type(c_ptr), intent(in) :: arrays(*)
    integer(c_int), value :: array_count
    integer(c_int64_t), intent(in) :: parameters(*)
    integer(c_int), value :: parameter_count
  end subroutine

  subroutine hpfc_watch(schedules, data, bytes) bind(C)
    import
    type(c_ptr), value :: schedules
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: data
    !DIR$ IGNORE_TKR (tkr) data
    type(*) :: data(*)
    integer(c_int64_t), value :: bytes
  end subroutine

  subroutine hpfc_distrust(schedules) bind(C)
    import
    type(c_ptr), value :: schedules
  end subroutine

  function hpfc_pass(schedules, views, stage) bind(C)
    import
    type(c_ptr), value :: schedules
    type(hpfc_view) :: views(*)
    integer(c_int) :: stage
    logical(c_bool) :: hpfc_pass
  end function

  subroutine hpfc_note(schedules, stream, numbers) bind(C)
    import
    type(c_ptr), value :: schedules
    integer(c_int), value :: stream
    integer(c_int64_t), intent(in) :: numbers(*)
  end subroutine

  function hpfc_clashed(schedules) bind(C)
    import
    type(c_ptr), value :: schedules
    logical(c_bool) :: hpfc_clashed
  end function

  subroutine hpfc_indirect(array, dimension, first_processor, processors, map, start) bind(C)
    import
    type(c_ptr), value :: array, map
    integer(c_int), value :: dimension
    integer(c_int64_t), value :: first_processor, processors, start
  end subroutine

  subroutine hpfc_indirect_by_values(array, dimension, first_processor, processors, map, count) &
    bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: dimension
    integer(c_int64_t), value :: first_processor, processors, count
    integer(c_int64_t), intent(in) :: map(*)
  end subroutine

  subroutine hpfc_own_indices(indices, home, dimension, numbers) bind(C)
    import
    type(c_ptr) :: indices
    type(c_ptr), value :: home
    integer(c_int), value :: dimension
    integer(c_int64_t), intent(in) :: numbers(*)
  end subroutine
end interface
