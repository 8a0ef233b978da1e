! The Fortran interface of nest.h, which describes it.

integer(c_int), parameter :: hpfc_axis_block = 1
integer(c_int), parameter :: hpfc_axis_cyclic = 2
integer(c_int), parameter :: hpfc_axis_fixed = 3
integer(c_int), parameter :: hpfc_axis_chunk = 4

integer(c_int), parameter :: hpfc_anywhere = 0
integer(c_int), parameter :: hpfc_snapshot = 1
integer(c_int), parameter :: hpfc_flows = 2
integer(c_int), parameter :: hpfc_reduces = 3

type, bind(C) :: hpfc_view
  type(c_ptr) :: base
  integer(c_int64_t) :: lower(hpfc_max_rank), upper(hpfc_max_rank)
end type

interface
  function hpfc_nest(nest, place, arrays, array_count, parameters, parameter_count) bind(C)
    import
    type(c_ptr) :: nest
    character(kind=c_char), intent(in) :: place(*)
    type(c_ptr), intent(in) :: arrays(*)
    integer(c_int), value :: array_count
    integer(c_int64_t), intent(in) :: parameters(*)
    integer(c_int), value :: parameter_count
    logical(c_bool) :: hpfc_nest
  end function

  subroutine hpfc_axis(nest, home, axis) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: home
    integer(c_int64_t), intent(in) :: axis(*)
  end subroutine

  subroutine hpfc_window(nest, array, mode, type, operation) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: array, mode, type, operation
  end subroutine

  subroutine hpfc_follow(nest, window, dimension, axis, stride, offset) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: window, dimension, axis
    integer(c_int64_t), value :: stride, offset
  end subroutine

  function hpfc_describe(nest, box) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int64_t) :: box(*)
    logical(c_bool) :: hpfc_describe
  end function

  subroutine hpfc_reads(nest, window, bounds) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: window
    integer(c_int64_t), intent(in) :: bounds(*)
  end subroutine

  subroutine hpfc_writes(nest, window, bounds) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: window
    integer(c_int64_t), intent(in) :: bounds(*)
  end subroutine

  subroutine hpfc_start(nest, windows) bind(C)
    import
    type(c_ptr), value :: nest
    type(hpfc_view) :: windows(*)
  end subroutine

  function hpfc_next(nest, box) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int64_t) :: box(*)
    logical(c_bool) :: hpfc_next
  end function

  subroutine hpfc_effort(nest, effort) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: effort
  end subroutine

  subroutine hpfc_pace(nest, window, dimension, axis, stride, least, greatest) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: window, dimension, axis
    integer(c_int64_t), value :: stride, least, greatest
  end subroutine

  subroutine hpfc_run(nest, task, integers, integer_count, reals, real_count, has_results) bind(C)
    import
    type(c_ptr), value :: nest
    type(c_funptr), value :: task
    integer(c_int64_t) :: integers(*)
    integer(c_int), value :: integer_count, real_count
    real(c_double) :: reals(*)
    logical(c_bool), value :: has_results
  end subroutine

  subroutine hpfc_batch(nest, batch, row_axis, rows, count) bind(C)
    import
    type(c_ptr), value :: nest
    type(c_funptr), value :: batch
    integer(c_int), value :: row_axis, count
    integer(c_int64_t), intent(in) :: rows(*)
  end subroutine

  subroutine hpfc_run_copy(nest, window, task, integers, integer_count) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: window, integer_count
    type(c_funptr), value :: task
    integer(c_int64_t) :: integers(*)
  end subroutine

  subroutine hpfc_settle() bind(C)
  end subroutine

  subroutine hpfc_share_exceptions() bind(C)
  end subroutine

  function hpfc_indices(nest, axis) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int), value :: axis
    type(c_ptr) :: hpfc_indices
  end function

  function hpfc_counts(nest) bind(C)
    import
    type(c_ptr), value :: nest
    logical(c_bool) :: hpfc_counts
  end function

  function hpfc_leader(nest) bind(C)
    import
    type(c_ptr), value :: nest
    integer(c_int) :: hpfc_leader
  end function

  pure subroutine hpfc_clip(loop, lower, upper) bind(C)
    import
    integer(c_int64_t), intent(inout) :: loop(*)
    integer(c_int64_t), value :: lower, upper
  end subroutine

  pure function hpfc_position(indices, count, index) bind(C)
    import
    integer(c_int64_t), intent(in) :: indices(*)
    integer(c_int64_t), value :: count, index
    integer(c_int64_t) :: hpfc_position
  end function
end interface
