file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(generate ${sources})
target_link_libraries(generate compiler)

# Checks the cases that `generate` prints for its arguments, with a setting of the runtime and options
# of `check`.
function(add_generated_test name arguments setting)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${name}/cases.f90)
  add_custom_command(OUTPUT ${program} DEPENDS generate
    COMMAND ${CMAKE_COMMAND} -E make_directory ${name}
    COMMAND generate ${arguments} > ${program})
  add_custom_target(generated_${name} ALL DEPENDS ${program})
  add_test(NAME generated_${name} COMMAND hpfc check ${ARGN} ${program})
  set_tests_properties(generated_${name} PROPERTIES ENVIRONMENT "${setting}")
endfunction()

add_generated_test(poisoned "1;30" HPFC_CHECK=1 -np 3,4 -O0 -fcheck=bounds)
add_generated_test(tiled "41;30" HPFC_CACHE=64 -np 2,6 -O1)
add_generated_test(strict "81;20" "" -np 4 -O1 --strict-fp)
add_generated_test(c "121;12" "" -np 3 -O1 --lang=c)
add_generated_test(inferred "--bare;133;30" HPFC_CHECK=1 -np 3 -O0 -fcheck=bounds --latency=1)
add_generated_test(tasks "910;12" HPFC_CHECK=1 -np 3,4 -O0)

# Plants faults/NAME.c in place of a function of the runtime. The comparison must catch it.
function(add_planted_fault name function tries)
  add_library(${name} OBJECT faults/${name}.c)
  target_link_libraries(${name} hpfc_runtime)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_test(NAME generated_with_${name}
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/faults/caught.sh $<TARGET_OBJECTS:${name}> ${function} ${tries})
  set_property(TEST generated_with_${name} PROPERTY ENVIRONMENT
    MPIEXEC=${MPIEXEC_EXECUTABLE} BUILD=${PROJECT_BINARY_DIR})
endfunction()

if(NOT HPFC_FLANG) # scripts/compare-generated runs gfortran itself
  add_planted_fault(dropped_exchange hpfc_rt_store_recall_halo 10)
  add_planted_fault(short_bound hpfc_axis 1)
endif()
