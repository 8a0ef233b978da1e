! Named constants that take their lengths from REPEAT and TRIM.
program string_constants
  character(*), parameter :: padded = 'title   '
  character(*), parameter :: rule = repeat('-=', 4), title = trim(padded)
  character(*), parameter :: heading = (rule // adjustl(' ' // title)) // repeat(rule, 0)
  character(len(heading)) :: line
  line = heading
  print '(3i3)', len(rule), len(title), len(line)
  print '(5a)', rule, '|', title(2:), '|', line
end program
