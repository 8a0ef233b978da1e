! The runtime as generated Fortran sees it. The names are those of the C headers beside this file.
module hpfc_runtime
  use, intrinsic :: iso_c_binding, only: c_associated, c_bool, c_char, c_double, c_f_pointer, &
                                         c_funloc, c_funptr, c_int, &
                                         c_int64_t, c_null_char, c_null_ptr, c_ptr
  implicit none
  private :: c_bool, c_char, c_double, c_funptr, c_int, c_int64_t

  include 'job.inc'
  include 'array.inc'
  include 'nest.inc'
  include 'schedule.inc'
  include 'scales.inc'
  include 'stamps.inc'
  include 'probe.inc'
  include 'once.inc'
  include 'extrinsic.inc'
  include 'reorder.inc'
  include 'library.inc'
  include 'trace.inc'
  include 'slice.inc'
  include 'disk.inc'
  include 'tasks.inc'

contains

  ! The whole answer to one of the questions in extrinsic.h.
  pure function hpfc_answers(array, question, given) result(answers)
    type(c_ptr), intent(in) :: array
    integer(c_int), intent(in) :: question
    integer(c_int64_t), intent(in) :: given(*)
    integer(c_int64_t), allocatable :: answers(:)

    allocate (answers(hpfc_answer_count(array, question, given)))
    call hpfc_reply(array, question, given, answers, 8_c_int64_t, size(answers, kind=c_int64_t))
  end function
end module hpfc_runtime
