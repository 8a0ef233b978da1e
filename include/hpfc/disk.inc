! The Fortran interface of disk.h, which describes it.

interface
  subroutine hpfc_use_disk() bind(C)
  end subroutine

  subroutine hpfc_keep_in_core(array) bind(C)
    import
    type(c_ptr), value :: array
  end subroutine
end interface
