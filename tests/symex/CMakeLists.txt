add_subdirectory(solver)

add_library(symex_rig STATIC rig.cc)
target_link_libraries(symex_rig PUBLIC symex_engine seacoral_project)
target_compile_definitions(symex_rig PRIVATE SEACORAL_CLANG="${SEACORAL_CLANG}")
add_dependencies(symex_rig symex_libc)

seacoral_test(symex SOURCES agreement_test.cc random_program.cc USES symex_rig)
seacoral_embed(symex_test random_prelude.c)

# verdict_cases(NAME [SOUND_ONLY] CASES PATTERN... FLAGS ...): as seacoral_cases, but no suite is built.
function(verdict_cases name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SOUND_ONLY" "" "CASES;FLAGS")
  set(runner ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_verdicts.py)
  if(arg_SOUND_ONLY)
    list(APPEND runner --sound-only)
  endif()
  foreach(pattern IN LISTS arg_CASES)
    file(GLOB cases CONFIGURE_DEPENDS ${pattern})
    if(NOT cases)
      message(FATAL_ERROR "${pattern} matches no case")
    endif()
    foreach(case IN LISTS cases)
      cmake_path(GET case STEM stem)
      add_test(NAME ${name}.${stem}
               COMMAND ${runner} $<TARGET_FILE:seacoral_cli> ${case} --mutants-enable=false ${arg_FLAGS})
      set_tests_properties(${name}.${stem} PROPERTIES TIMEOUT 300
                           ENVIRONMENT PYTHONPATH=${SEACORAL_ROOT}/tests/end_to_end)
    endforeach()
  endforeach()
endfunction()

# These end once all is decided, so a slow machine gets the same results.
set(alone --tools symex --seed 1 --time 100)
foreach(folder solver aliasing memory)
  verdict_cases(symex.${folder} CASES cases/${folder}/* FLAGS ${alone} --rte-time 0.5)
endforeach()
verdict_cases(symex.floats CASES cases/floats/* FLAGS ${alone} --rte-time 0)
foreach(folder provers induction)
  verdict_cases(symex.${folder} CASES cases/${folder}/* FLAGS ${alone} --rte-time 0)
endforeach()
seacoral_cases(symex.libm cases/libm FLAGS ${alone} --rte-time 0)

# One for each kind of input, fixture, ending and fault that the cases above lack.
set(basics binary-tree.c c-string.c calls-exit.c failed-assert.c heap-overflow.c oracle.case
           queues-fixture.case same-static-name.case use-after-free.c)
list(TRANSFORM basics PREPEND ${SEACORAL_ROOT}/tests/end_to_end/cases/basics/)
verdict_cases(symex.basics CASES ${basics} FLAGS ${alone} --rte-time 0.5)

foreach(folder traps readings)
  verdict_cases(symex.${folder} SOUND_ONLY CASES cases/${folder}/*
                FLAGS ${alone} --symex-queries 400 --time 5 --rte-time 0)
endforeach()

# Labels that symex neither covers nor may prove, and that the fuzzer's tests must decide.
set(together inline-assembly.c libc-results.c long-loop.c)
list(TRANSFORM together PREPEND cases/traps/)
verdict_cases(together.traps CASES ${together}
              FLAGS --seed 1 --tools symex,libfuzzer --time 8 --rte-time 0)
