file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(generate ${sources})
target_link_libraries(generate compiler)

# Checks `count` cases from the number `first` on, with a setting of the runtime and options of `check`.
function(add_generated_test name first count setting)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${name}/cases.f90)
  add_custom_command(OUTPUT ${program} DEPENDS generate
    COMMAND ${CMAKE_COMMAND} -E make_directory ${name}
    COMMAND generate ${first} ${count} > ${program})
  add_custom_target(generated_${name} ALL DEPENDS ${program})
  add_test(NAME generated_${name} COMMAND hpfc check ${ARGN} ${program})
  set_tests_properties(generated_${name} PROPERTIES ENVIRONMENT "${setting}")
endfunction()

add_generated_test(poisoned 1 40 HPFC_CHECK=1 -np 3,4 -O0 -fcheck=bounds)
add_generated_test(tiled 41 40 HPFC_CACHE=64 -np 2,6 -O1)
add_generated_test(strict 81 40 "" -np 4 -O1 --strict-fp)
add_generated_test(c 121 12 "" -np 3 -O1 --lang=c)
add_generated_test(inferred 133 "20;bare" HPFC_CHECK=1 -np 3 -O0 -fcheck=bounds --latency=1)
