! The Fortran interface of tasks.h, which describes it.

interface
  subroutine hpfc_task_onto(onto) bind(C)
    import
    integer(c_int64_t), intent(in) :: onto(*)
  end subroutine

  subroutine hpfc_task_home(array, bounds) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int64_t), intent(in) :: bounds(*)
  end subroutine

  subroutine hpfc_task_uses(array, writes) bind(C)
    import
    type(c_ptr), value :: array
    logical(c_bool), value :: writes
  end subroutine

  subroutine hpfc_task_refuse() bind(C)
  end subroutine

  integer(c_int) function hpfc_task_subset() bind(C)
    import
  end function

  integer(c_int) function hpfc_task_leader(subset) bind(C)
    import
    integer(c_int), value :: subset
  end function

  logical(c_bool) function hpfc_task_begin() bind(C)
    import
  end function

  subroutine hpfc_task_end() bind(C)
  end subroutine

  pure integer(c_int) function hpfc_processors() bind(C)
    import
  end function
end interface
