seacoral_test(cbmc SOURCES output_test.cc USES cbmc_parts)

# Runs the rest of its command line only if CBMC is there.
set(with_cbmc ${CMAKE_CURRENT_SOURCE_DIR}/with-cbmc.sh)
set(end_to_end ${CMAKE_CURRENT_SOURCE_DIR}/../end_to_end)
set(symex ${CMAKE_CURRENT_SOURCE_DIR}/../symex/cases)

# cbmc_cases(NAME [SOUND_ONLY] [NO_SUITE] CASES ... [FLAGS ...]). With every limit set, the search
# ends by itself, so that a slow machine gets the same results.
function(cbmc_cases name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SOUND_ONLY;NO_SUITE" "" "CASES;FLAGS")
  set(mode "")
  if(arg_SOUND_ONLY)
    set(mode --sound-only)
  endif()
  set(runner ${SEACORAL_PYTHON} -B ${end_to_end}/run_case.py ${mode} --seacoral)
  if(arg_NO_SUITE)
    set(runner ${SEACORAL_PYTHON} -B ${symex}/../check_verdicts.py ${mode})
  endif()
  list(APPEND runner $<TARGET_FILE:seacoral_cli>)
  foreach(case IN LISTS arg_CASES)
    cmake_path(GET case STEM stem)
    add_test(NAME cbmc.${name}.${stem}
             COMMAND ${with_cbmc} ${runner} ${case} --tools cbmc --time 100 --rte-time 100
                     --cbmc-unwind 4 --max-ptr-array-length 2 --max-cstring-length 4
                     --max-non-nil-ptr-depth 3 --mutants-enable=false ${arg_FLAGS})
    set_tests_properties(cbmc.${name}.${stem} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77
                         ENVIRONMENT PYTHONPATH=${end_to_end})
  endforeach()
endfunction()

file(GLOB own CONFIGURE_DEPENDS cases/*.c)
cbmc_cases(own CASES ${own})
foreach(mode cover assert clabel)
  cbmc_cases(${mode} CASES ${end_to_end}/cases/basics/queues.case FLAGS --cbmc-mode ${mode})
endforeach()
cbmc_cases(whole CASES ${end_to_end}/cases/basics/calls-exit.c
           ${end_to_end}/cases/basics/queues-fixture.case ${symex}/solver/dead-by-init.case
           ${symex}/solver/dead-by-late-assume.c)
cbmc_cases(traps SOUND_ONLY CASES ${symex}/aliasing/member-of-other.c
           ${symex}/aliasing/written-static.c ${symex}/traps/deep-recursion.c
           ${symex}/traps/inline-assembly.c ${symex}/traps/long-jump.c
           ${symex}/traps/static-local.c ${symex}/traps/string-past-bound.c
           ${symex}/traps/volatile-reads.c)

file(GLOB readings CONFIGURE_DEPENDS ${symex}/readings/*.c)
cbmc_cases(readings SOUND_ONLY NO_SUITE CASES ${readings})

foreach(scenario BrokenProgram RealProgram)
  set(command ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/failures.py ${scenario})
  if(scenario STREQUAL RealProgram)
    list(PREPEND command ${with_cbmc})
  endif()
  add_test(NAME cbmc.${scenario} COMMAND ${command})
  set_tests_properties(cbmc.${scenario} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77
                       ENVIRONMENT "SEACORAL=$<TARGET_FILE:seacoral_cli>;PYTHONPATH=${end_to_end}")
endforeach()
