# The library that compiled programs link with, and the module that they USE to call it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.F90 ../include/hpfc/*.f90)
list(FILTER sources EXCLUDE REGEX "/runtime/simgrid/[^/]*$")
add_library(hpfc_runtime STATIC ${sources})
file(GLOB interfaces CONFIGURE_DEPENDS ../include/hpfc/*.inc)
set_source_files_properties(../include/hpfc/hpfc_runtime.f90 PROPERTIES OBJECT_DEPENDS "${interfaces}")
set_target_properties(hpfc_runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${HPFC_LIBRARY_DIR}
  Fortran_MODULE_DIRECTORY ${PROJECT_BINARY_DIR}/${HPFC_LIBRARY_DIR})
target_include_directories(hpfc_runtime PUBLIC . ../include)
target_link_libraries(hpfc_runtime PUBLIC MPI::MPI_C m)

# Ninja does not compile a Fortran source again when only a file that it INCLUDEs has changed.
file(GLOB interfaces CONFIGURE_DEPENDS ../include/hpfc/*.inc)
set_source_files_properties(../include/hpfc/hpfc_runtime.f90 PROPERTIES
  OBJECT_DEPENDS "${interfaces}")

# Users' programs run at this library's speed, however the compiler itself is built.
target_compile_options(hpfc_runtime PRIVATE -O2 $<$<COMPILE_LANGUAGE:C>:-fno-semantic-interposition>)
file(GLOB shims c/*.F90)
set(shim_options -O1 -g0 -std=legacy -ffree-line-length-none -fno-frontend-optimize)
if(HPFC_FLANG)
  set(shim_options -O0 -g0 -w)
  set_source_files_properties(c/start.c full_disk.c PROPERTIES COMPILE_DEFINITIONS HPFC_FLANG)
  target_sources(hpfc_runtime PRIVATE flang/mpi.f90)
  set_source_files_properties(flang/mpi.f90 PROPERTIES
    INCLUDE_DIRECTORIES ${MPI_Fortran_F77_HEADER_DIR} COMPILE_OPTIONS -w)
  install(FILES ${PROJECT_BINARY_DIR}/${HPFC_LIBRARY_DIR}/mpi.mod DESTINATION ${HPFC_LIBRARY_DIR})
endif()
if(HPFC_SANITIZE) # for tests only, where the time of the build counts for more
  target_compile_options(hpfc_runtime PRIVATE -O0)
  list(APPEND shim_options -O0)
endif()
set_source_files_properties(${shims} PROPERTIES COMPILE_OPTIONS "${shim_options}")
target_compile_definitions(hpfc_runtime PRIVATE
  "$<$<COMPILE_LANGUAGE:C>:HPFC_MPIEXEC=\"${MPIEXEC_EXECUTABLE}\">")

install(TARGETS hpfc_runtime DESTINATION ${HPFC_LIBRARY_DIR})
install(FILES ${PROJECT_BINARY_DIR}/${HPFC_LIBRARY_DIR}/hpfc_runtime.mod
  DESTINATION ${HPFC_LIBRARY_DIR})
install(DIRECTORY ../include/hpfc DESTINATION include)

# Open MPI's mpif.h includes interfaces for arrays of up to 15 dimensions. The compiler finds this copy
# first, which has those that it can read.
if(EXISTS ${MPI_Fortran_F77_HEADER_DIR}/mpif-sizeof.h)
  file(READ ${MPI_Fortran_F77_HEADER_DIR}/mpif-sizeof.h sizes)
  string(REGEX REPLACE " +SUBROUTINE [A-Za-z0-9_]+_r(8|9|1[0-5])\\([^\n]*\n( +[^ E][^\n]*\n)* +END[^\n]*\n"
    "" sizes "${sizes}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${HPFC_LIBRARY_DIR}/mpif-sizeof.h CONTENT "${sizes}")
  install(FILES ${PROJECT_BINARY_DIR}/${HPFC_LIBRARY_DIR}/mpif-sizeof.h DESTINATION ${HPFC_LIBRARY_DIR})
endif()

# The same library for --simgrid, where SimGrid is installed. Programs USE the same module.
find_path(SMPI_INCLUDE_DIR smpi.h PATH_SUFFIXES smpi)
if(SMPI_INCLUDE_DIR)
  list(FILTER sources EXCLUDE REGEX "/runtime/(launch|failure|wait)\\.c$|\\.[fF]90$")
  add_library(hpfc_simgrid STATIC ${sources} simgrid/host.c
    "$<FILTER:$<TARGET_OBJECTS:hpfc_runtime>,INCLUDE,\\.[fF]90\\.o$>")
  add_dependencies(hpfc_simgrid hpfc_runtime)
  set_target_properties(hpfc_simgrid PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${HPFC_LIBRARY_DIR}
    EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(hpfc_simgrid PRIVATE . ../include)
  target_include_directories(hpfc_simgrid SYSTEM PRIVATE ${SMPI_INCLUDE_DIR} ${SMPI_INCLUDE_DIR}/..)
  target_compile_options(hpfc_simgrid PRIVATE -O2 -g0 -fno-semantic-interposition)
  install(TARGETS hpfc_simgrid DESTINATION ${HPFC_LIBRARY_DIR})
endif()
