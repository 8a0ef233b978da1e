! A NAMELIST transfer in a loop touches scalars that no statement there names.
! test: fallback
program namelist_in_loop
  character(80) :: lines(8)
  real :: scale
  integer :: counts(4), j
  namelist /group/ scale, counts
  !HPF$ DISTRIBUTE (CYCLIC) :: counts, lines
  scale = 2
  counts = [(j, j=1, 4)]
  do j = 1, 2
    write (lines, nml=group)
  end do
  print '(a)', (trim(lines(j)), j=1, 3)
end program
