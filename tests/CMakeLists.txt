pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Under their usual names, tests find the tools of the MPI that this tree was configured with.
set(names mpiexec mpicc mpifort mpif90)
list(GET MPI_C_LIBRARIES 0 library)
cmake_path(GET library PARENT_PATH libraries) # or Debian's wrappers link the default MPI's libmpi
set(fortran "'${MPI_Fortran_COMPILER}' '-L${libraries}'")
set(tools "'${MPIEXEC_EXECUTABLE}'" "'${MPI_C_COMPILER}' '-L${libraries}'" ${fortran} ${fortran})
foreach(name tool IN ZIP_LISTS names tools)
  file(GENERATE OUTPUT tools/${name} CONTENT "#!/bin/sh\nexec ${tool} \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
configure_file(environment.cmake.in environment.cmake @ONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/environment.cmake)

# Each unit/NAME_test.c is a CMocka program, run in this directory.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} compiler PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

# Each runtime/NAME_test.c is a CMocka program, run under the launcher on several rank counts.
file(GLOB runtime_tests CONFIGURE_DEPENDS runtime/*_test.c)
foreach(source ${runtime_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(runtime_${name} ${source})
  target_link_libraries(runtime_${name} hpfc_runtime PkgConfig::CMOCKA)
  foreach(ranks 1 2 3 4 7)
    add_test(NAME runtime_${name}_on_${ranks}
      COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:runtime_${name}>)
    set_tests_properties(runtime_${name}_on_${ranks} PROPERTIES TIMEOUT 120)
  endforeach()
endforeach()

# Each driver/NAME_test.sh uses the compiler as a user would.
file(GLOB driver_tests CONFIGURE_DEPENDS driver/*_test.sh)
if(NOT TARGET hpfc_simgrid)
  list(FILTER driver_tests EXCLUDE REGEX simgrid_test)
endif()
foreach(script ${driver_tests})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME driver_${name} COMMAND sh ${script})
  set_property(TEST driver_${name} PROPERTY ENVIRONMENT
    HPFC=$<TARGET_FILE:hpfc> MPIEXEC=${MPIEXEC_EXECUTABLE} BUILD=${PROJECT_BINARY_DIR}
    BACKEND=${CMAKE_Fortran_COMPILER})
  set_property(TEST driver_${name} PROPERTY SKIP_RETURN_CODE 77)
endforeach()

# Each page/NAME_test.js drives the page of `hpfc explain` in a headless browser.
find_program(CHROMIUM NAMES chromium chromium-browser google-chrome)
file(GLOB page_tests CONFIGURE_DEPENDS page/*_test.js)
foreach(script ${page_tests})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME page_${name} COMMAND node ${script})
  set_property(TEST page_${name} PROPERTY ENVIRONMENT
    HPFC=$<TARGET_FILE:hpfc> MPIEXEC=${MPIEXEC_EXECUTABLE} CHROMIUM=${CHROMIUM})
endforeach()

# Each manual/NAME_test.js holds README.md and docs/ to what the product does.
file(GLOB manual_tests CONFIGURE_DEPENDS manual/*_test.js)
if(HPFC_FLANG OR HPFC_SANITIZE) # the pages link the runtime with a plain gfortran
  list(FILTER manual_tests EXCLUDE REGEX commands_test)
endif()
if(HPFC_FLANG) # the manual shows gfortran's commands and output
  list(FILTER manual_tests EXCLUDE REGEX commands_test)
endif()
foreach(script ${manual_tests})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME manual_${name} COMMAND node ${script})
  set_property(TEST manual_${name} PROPERTY ENVIRONMENT BUILD=${PROJECT_BINARY_DIR})
endforeach()

# Each folder of programs/, the examples and bench/ go through `hpfc check`. A fallback is a failure,
# except in the folders that test the language or the build.
file(GLOB groups CONFIGURE_DEPENDS LIST_DIRECTORIES true programs/* ../examples ../bench)
foreach(group ${groups})
  get_filename_component(name ${group} NAME)
  set(options -np 1,3,4)
  if(name MATCHES "^(core|examples)$")
    set(options -np 1,2,3,4,7,16)
  elseif(name STREQUAL "irregular")
    set(options -np 3,4 -O1)
  endif()
  if(NOT name MATCHES "^(c|language|projects)$")
    list(APPEND options -Werror=fallback)
  endif()
  add_test(NAME programs_${name} COMMAND hpfc check ${options} ${group})
endforeach()

# The printers share all else, so C gets the programs that differ most in their language.
add_test(NAME programs_in_c WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs
  COMMAND hpfc check -np 3 -O0 --lang=c c extrinsic/f77_local.f extrinsic/local_parts.f90
    io/conditions.f io/input_lists.f90 io/mapped_items.f90 language/arguments.f
    language/association.f90 language/entry_returns.f language/old_branches.f
    language/specifications.f90 language/storage.f projects/modules_library)

# With a small cache, the nests of these are put off.
add_test(NAME programs_tiled WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs/nests
  COMMAND hpfc check -np 1,2,4 batched_updates.f90 copy_backs.f90 light_loops.f90 time_levels.f90)
set_property(TEST programs_tiled PROPERTY ENVIRONMENT HPFC_CACHE=2048)

# So little memory sends even small arrays to disk, and keeps their frames moving.
set_property(TEST programs_disk PROPERTY ENVIRONMENT HPFC_MEMORY=64K HPFC_CACHE=4096)

add_subdirectory(generator)
add_subdirectory(fuzz)
