# What an installation has besides the compiler and its runtime, and the Debian package of it all.

# The manual page's synopsis, options and environment are those of --help, turned into roff.
file(READ ../src/driver/usage.txt options)
string(REPLACE "-" "\\-" options "${options}")
string(REGEX REPLACE "\n    +" "  " options "${options}")
string(REGEX REPLACE "\n  (([^ \n]| [^ \n])+)  +" "\n.TP\n.B \\1\n" options "${options}")
string(REGEX REPLACE "^Usage:" ".SH SYNOPSIS" options "${options}")
string(REGEX REPLACE "\n\n([^\n]+):\n" "\n.SS \\1\n" options "${options}")
string(REPLACE "\n\n" "\n.PP\n" options "${options}")
string(REGEX MATCH "^(.*)\n.SS Options\n(.*)\n(.SS Environment of hpfc.*)\n$" options "${options}")
set(synopsis "${CMAKE_MATCH_1}")
set(options "${CMAKE_MATCH_2}")
set(environment "${CMAKE_MATCH_3}")
string(TIMESTAMP date "%Y-%m-%d" UTC)
configure_file(hpfc.1.in ${PROJECT_BINARY_DIR}/share/man/man1/hpfc.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/share/man/man1/hpfc.1 DESTINATION share/man/man1)

set(mpi_libraries ${MPI_Fortran_LIBRARIES} ${MPI_C_LIBRARIES})
list(REMOVE_DUPLICATES mpi_libraries)
string(JOIN " " mpi_flags ${MPI_C_LINK_FLAGS} ${mpi_libraries} ${sanitizers})
if(CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  set(fortran_flags "-std=legacy -ffree-line-length-none -fdollar-ok -fopenmp-simd")
endif()
configure_file(hpfc.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/hpfc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/hpfc.pc DESTINATION lib/pkgconfig)

install(FILES hpfc.bash DESTINATION share/bash-completion/completions RENAME hpfc)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/hpfc)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/hpfc
  REGEX "(\\.o|\\.mod|/prog|/a\\.out)$" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The hpfc authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "parallelizing compiler for Fortran and HPF")
set(CPACK_PACKAGE_DESCRIPTION
"hpfc compiles serial Fortran 77 and 90, with or without High Performance
Fortran directives, into an MPI program that prints the same answers on any
number of ranks. It is used like gfortran.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS make)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, libsimgrid-dev, pkgconf")
set(CPACK_HPFC_TOOLS ${CMAKE_Fortran_COMPILER} ${CMAKE_C_COMPILER} ${MPI_C_COMPILER}
  ${MPIEXEC_EXECUTABLE} ${mpi_libraries})
set(CPACK_HPFC_ARCHITECTURE ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/depends.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
