find_package(BISON 3.6 REQUIRED)
find_package(FLEX REQUIRED)
pkg_check_modules(ISL REQUIRED IMPORTED_TARGET isl)
pkg_check_modules(GC REQUIRED IMPORTED_TARGET bdw-gc>=8.2)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

set(grammar_parts tokens statements expressions declarations directives errors)
list(TRANSFORM grammar_parts REPLACE ".+" "${PROJECT_SOURCE_DIR}/grammar/\\0.y")
add_custom_command(OUTPUT grammar.y DEPENDS ${grammar_parts} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E cat ${grammar_parts} > grammar.y)
bison_target(grammar ${CMAKE_CURRENT_BINARY_DIR}/grammar.y ${CMAKE_CURRENT_BINARY_DIR}/grammar.c
  DEFINES_FILE ${CMAKE_CURRENT_BINARY_DIR}/grammar.h COMPILE_FLAGS "-Wall -Werror")
flex_target(scanner ../grammar/scanner.l ${CMAKE_CURRENT_BINARY_DIR}/scanner.c)
add_flex_bison_dependency(scanner grammar)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/explain/page)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS ${page}/*.html ${page}/*.css ${page}/*.js)
add_custom_command(OUTPUT page_files.c DEPENDS ${page_files} explain/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_files.c -DFOLDER=${page} "-DFILES=${page_files}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/explain/embed.cmake)

include(driver/usage.cmake)
include(emit/c/prototypes.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/driver/main\\.c$")
add_library(compiler STATIC ${sources} page_files.c ../runtime/arrays/cuts.c
  ${BISON_grammar_OUTPUTS} ${FLEX_scanner_OUTPUTS})
target_include_directories(compiler PUBLIC . ${CMAKE_CURRENT_BINARY_DIR} ../include)
target_link_libraries(compiler PUBLIC PkgConfig::GC PkgConfig::ISL PkgConfig::JANSSON m)
# stb_ds's hash function shifts bytes into the sign bit.
set_source_files_properties(support/pool.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift)

# What the driver must know of this system's tools.
execute_process(COMMAND ${CMAKE_Fortran_COMPILER} -print-file-name=finclude
  OUTPUT_VARIABLE intrinsic_modules OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
separate_arguments(mpi_link_words UNIX_COMMAND "${MPI_C_LINK_FLAGS}")
list(APPEND mpi_link_words ${MPI_Fortran_LIBRARIES} ${MPI_C_LIBRARIES})
list(JOIN mpi_link_words "\", \"" mpi_link_words)
set(mpi_directories ${MPI_Fortran_F77_HEADER_DIR} ${MPI_Fortran_MODULE_DIR} ${MPI_C_HEADER_DIR})
list(REMOVE_DUPLICATES mpi_directories)
list(JOIN mpi_directories "\", \"" mpi_directories)
configure_file(driver/config.h.in driver/config.h)
configure_file(support/back_end.h.in support/back_end.h)

add_executable(hpfc driver/main.c)
target_link_libraries(hpfc compiler)
add_dependencies(hpfc hpfc_runtime)
set_target_properties(hpfc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK bin/hpfc ${PROJECT_BINARY_DIR}/hpfc SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
install(TARGETS hpfc DESTINATION bin)
