! The Fortran interface of job.h, which describes it.

integer(c_int), parameter :: hpfc_integer = 100
integer(c_int), parameter :: hpfc_real = 200
integer(c_int), parameter :: hpfc_complex = 300
integer(c_int), parameter :: hpfc_logical = 400

integer(c_int), parameter :: hpfc_sum = 1
integer(c_int), parameter :: hpfc_product = 2
integer(c_int), parameter :: hpfc_max = 3
integer(c_int), parameter :: hpfc_min = 4
integer(c_int), parameter :: hpfc_and = 5
integer(c_int), parameter :: hpfc_or = 6
integer(c_int), parameter :: hpfc_xor = 7
integer(c_int), parameter :: hpfc_eqv = 8

interface
  subroutine hpfc_init(ranks) bind(C)
    import
    integer(c_int), value :: ranks
  end subroutine

  subroutine hpfc_cede_world() bind(C)
  end subroutine

  subroutine hpfc_finish() bind(C)
  end subroutine

  pure function hpfc_rank() bind(C)
    import
    integer(c_int) :: hpfc_rank
  end function

  pure function hpfc_ranks() bind(C)
    import
    integer(c_int) :: hpfc_ranks
  end function

  subroutine hpfc_broadcast_from(root, data, bytes) bind(C)
    import
    integer(c_int), value :: root
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: data
    !DIR$ IGNORE_TKR (tkr) data
    type(*), dimension(*) :: data
    integer(c_int64_t), value :: bytes
  end subroutine

  subroutine hpfc_post(root, data, bytes) bind(C)
    import
    integer(c_int), value :: root
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: data
    !DIR$ IGNORE_TKR (tkr) data
    type(*), dimension(*) :: data
    integer(c_int64_t), value :: bytes
  end subroutine

  subroutine hpfc_post_end() bind(C)
  end subroutine

  subroutine hpfc_reduce_by_tests() bind(C)
  end subroutine

  subroutine hpfc_reduce_begin(values, count, type, operation) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: values
    !DIR$ IGNORE_TKR (tkr) values
    type(*), dimension(*) :: values
    integer(c_int64_t), value :: count
    integer(c_int), value :: type, operation
  end subroutine

  subroutine hpfc_reduce_add(values, counts) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: values
    !DIR$ IGNORE_TKR (tkr) values
    type(*), dimension(*) :: values
    logical(c_bool), value :: counts
  end subroutine

  subroutine hpfc_reduce_all() bind(C)
  end subroutine

  subroutine hpfc_reduce_last() bind(C)
  end subroutine

  subroutine hpfc_reduce_end(values) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: values
    !DIR$ IGNORE_TKR (tkr) values
    type(*), dimension(*) :: values
  end subroutine

  function hpfc_elect(key, length) bind(C)
    import
    integer(c_int64_t), intent(in) :: key(*)
    integer(c_int), value :: length
    integer(c_int) :: hpfc_elect
  end function

  function hpfc_elect_by(value, type, operation, key, length) bind(C)
    import
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: value
    !DIR$ IGNORE_TKR (tkr) value
    type(*), dimension(*) :: value
    integer(c_int), value :: type, operation
    integer(c_int64_t), intent(in) :: key(*)
    integer(c_int), value :: length
    integer(c_int) :: hpfc_elect_by
  end function
end interface
