cmake_minimum_required(VERSION 3.20)
project(hpfc VERSION 0.1.0 LANGUAGES C Fortran)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Werror>")
add_compile_definitions(_GNU_SOURCE)

option(HPFC_SANITIZE "Build the compiler and the runtime with AddressSanitizer and UBSan" OFF)
if(HPFC_SANITIZE)
  set(sanitizers -fsanitize=address,undefined)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:${sanitizers};-fno-sanitize-recover=all>")
  add_compile_definitions(HPFC_SANITIZE)
  add_link_options(${sanitizers})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/Tools.cmake)

# The build tree is laid out like an installation, so bin/hpfc finds the runtime alike in both.
set(HPFC_LIBRARY_DIR lib/hpfc)

add_subdirectory(runtime)
add_subdirectory(src)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
