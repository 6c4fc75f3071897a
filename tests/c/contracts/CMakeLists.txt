# The search ends on a count of runs, so that a slow machine gets the same results.
seacoral_cases(contracts cases FLAGS --tools libfuzzer,symex --seed 1 --libfuzzer-runs 20000
               --time 100 --rte-time 100 --mutants-enable=false)
add_test(NAME contracts.scenarios COMMAND ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.py)
set_tests_properties(contracts.scenarios PROPERTIES TIMEOUT 300 ENVIRONMENT
  "SEACORAL=$<TARGET_FILE:seacoral_cli>;PYTHONPATH=${SEACORAL_ROOT}/tests/end_to_end")

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES SKIP_REGULAR_EXPRESSION "checking contracts needs Frama-C")
