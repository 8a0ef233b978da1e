! The Fortran interface of extrinsic.h, which describes it.

integer(c_int), parameter :: hpfc_lend_part = 0
integer(c_int), parameter :: hpfc_lend_contiguous = 1
integer(c_int), parameter :: hpfc_lend_gathered = 2
integer(c_int), parameter :: hpfc_lend_writable = 4

enum, bind(C)
  enumerator :: hpfc_alignment_lb
  enumerator :: hpfc_alignment_ub
  enumerator :: hpfc_alignment_stride
  enumerator :: hpfc_alignment_axis_map
  enumerator :: hpfc_alignment_identity_map
  enumerator :: hpfc_alignment_ncopies
  enumerator :: hpfc_template_template_rank
  enumerator :: hpfc_template_lb
  enumerator :: hpfc_template_ub
  enumerator :: hpfc_template_axis_type
  enumerator :: hpfc_template_axis_info
  enumerator :: hpfc_distribution_axis_type
  enumerator :: hpfc_distribution_axis_info
  enumerator :: hpfc_distribution_processors_rank
  enumerator :: hpfc_distribution_processors_shape
  enumerator :: hpfc_distribution_plb
  enumerator :: hpfc_distribution_pub
  enumerator :: hpfc_distribution_pstride
  enumerator :: hpfc_distribution_low_shadow
  enumerator :: hpfc_distribution_high_shadow
  enumerator :: hpfc_abstract_to_physical_proc
  enumerator :: hpfc_physical_to_abstract_index
  enumerator :: hpfc_local_to_global_g_index
  enumerator :: hpfc_global_to_local_l_index
  enumerator :: hpfc_global_to_local_local
  enumerator :: hpfc_global_to_local_ncopies
  enumerator :: hpfc_global_to_local_procs
  enumerator :: hpfc_global_shape
  enumerator :: hpfc_global_size
  enumerator :: hpfc_global_lbound
  enumerator :: hpfc_global_ubound
  enumerator :: hpfc_local_shape
  enumerator :: hpfc_local_size
  enumerator :: hpfc_local_blkcnt
  enumerator :: hpfc_local_lindex
  enumerator :: hpfc_local_uindex
  enumerator :: hpfc_subgrid_info_ierr
  enumerator :: hpfc_subgrid_info_lb
  enumerator :: hpfc_subgrid_info_ub
  enumerator :: hpfc_subgrid_info_stride
  enumerator :: hpfc_subgrid_info_axis_map
end enum

integer(c_int), parameter :: hpfc_absent = -1

interface
  function hpfc_lend(position, array, how, section) bind(C)
    import
    integer(c_int), value :: position, how
    type(c_ptr), value :: array
    integer(c_int64_t), intent(out) :: section(*)
    type(c_ptr) :: hpfc_lend
  end function

  subroutine hpfc_lend_whole(position, address, rank, bounds) bind(C)
    import
    integer(c_int), value :: position, rank
    integer(c_int64_t), value :: address
    integer(c_int64_t), intent(in) :: bounds(*)
  end subroutine

  subroutine hpfc_lend_lower(position, rank, lower) bind(C)
    import
    integer(c_int), value :: position, rank
    integer(c_int64_t), intent(in) :: lower(*)
  end subroutine

  subroutine hpfc_take_back() bind(C)
  end subroutine

  pure function hpfc_lent(position) bind(C)
    import
    integer(c_int), value :: position
    type(c_ptr) :: hpfc_lent
  end function

  pure function hpfc_answer_count(array, question, given) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: question
    integer(c_int64_t), intent(in) :: given(*)
    integer(c_int64_t) :: hpfc_answer_count
  end function

  pure function hpfc_answer(array, question, given) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: question
    integer(c_int64_t), intent(in) :: given(*)
    integer(c_int64_t) :: hpfc_answer
  end function

  pure subroutine hpfc_reply(array, question, given, reply, element_bytes, room) bind(C)
    import
    type(c_ptr), value :: array
    integer(c_int), value :: question
    integer(c_int64_t), intent(in) :: given(*)
    !GCC$ ATTRIBUTES NO_ARG_CHECK :: reply
    !DIR$ IGNORE_TKR (tkr) reply
    type(*), intent(inout), dimension(*) :: reply
    integer(c_int64_t), value :: element_bytes, room
  end subroutine
end interface
