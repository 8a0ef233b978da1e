# The fuzzer needs clang's libFuzzer; scripts/fuzz builds it. Other builds only compile its sources.
add_library(fuzz_target OBJECT target.c mutate.c)
target_link_libraries(fuzz_target PUBLIC compiler)

if(HPFC_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  # Tracing comparisons would halve the speed, and the dictionary has the words that they look for.
  target_compile_options(compiler PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  add_executable(fuzzer EXCLUDE_FROM_ALL)
  target_link_libraries(fuzzer fuzz_target)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer
    LINKER:--wrap=lines_find_inclusion,--wrap=verify_program)
endif()
