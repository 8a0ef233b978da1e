! The module that comes with an MPI can be read only by the compiler that built it, which is seldom
! flang. This one has the same names.
module mpi
  include 'mpif.h'
end module
