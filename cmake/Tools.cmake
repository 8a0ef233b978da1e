# Finds MPI, and settles which launcher and Fortran compiler hpfc and its programs will run.

# Debian's mpiexec leads to whichever MPI is the default at the moment, but a program can only be
# started by the MPI that it was linked with. The last link stays: wrappers look at their own name.
function(pin_alternative variable)
  if(IS_SYMLINK "${${variable}}")
    file(READ_SYMLINK "${${variable}}" target)
    if(target MATCHES "^/etc/alternatives/")
      file(READ_SYMLINK "${target}" target)
      set_property(CACHE ${variable} PROPERTY VALUE "${target}")
    endif()
  endif()
endfunction()

if(NOT CMAKE_Fortran_COMPILER_ID MATCHES "^(GNU|LLVMFlang)$")
  message(FATAL_ERROR "The back end must be gfortran or flang, not ${CMAKE_Fortran_COMPILER}")
endif()
string(COMPARE EQUAL "${CMAKE_Fortran_COMPILER_ID}" LLVMFlang HPFC_FLANG)

# The wrapper of an MPI that gfortran built names options that flang refuses. None is needed.
if(HPFC_FLANG)
  set(MPI_Fortran_COMPILE_OPTIONS -w CACHE STRING "MPI Fortran compilation options")
endif()
find_package(MPI REQUIRED COMPONENTS C Fortran)
foreach(tool MPIEXEC_EXECUTABLE MPI_C_COMPILER MPI_Fortran_COMPILER)
  pin_alternative(${tool})
endforeach()
