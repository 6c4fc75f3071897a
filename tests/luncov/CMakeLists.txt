function(luncov_scenario name scenario)
  add_test(NAME luncov.${name}
           COMMAND ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.py ${scenario})
  set_tests_properties(luncov.${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77
                       ENVIRONMENT "SEACORAL=$<TARGET_FILE:seacoral_cli>;${ARGN}")
endfunction()

# luncov_cases(NAME FLAGS PATTERN...): luncov alone proves the @dead labels of each file, and no more.
function(luncov_cases name flags)
  file(GLOB cases CONFIGURE_DEPENDS ${ARGN})
  foreach(case IN LISTS cases)
    cmake_path(GET case STEM stem)
    luncov_scenario(${name}.${stem} Case "CASE=${case}" "FLAGS=${flags}")
  endforeach()
endfunction()

luncov_cases(provers "" ../symex/cases/provers/*.c)
luncov_cases(proofs "" cases/proofs/*.c ../symex/cases/solver/specified-bytes.c)
# Both provers read one rewriting of the unit, and WP spends its time on labels that are live.
luncov_cases(traps "--luncov-plugins eva" cases/traps/*.c)
luncov_cases(readings "--luncov-plugins eva" ../symex/cases/readings/*.c)
luncov_cases(traps_by_wp "--luncov-plugins wp" cases/traps/two-ways-in.c
             ../symex/cases/traps/unsigned-wrap.c ../symex/cases/traps/long-loop.c)

luncov_scenario(options Options)
luncov_scenario(failures Failures)
