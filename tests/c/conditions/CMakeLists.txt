# The criteria that combine a decision's conditions.
seacoral_test(conditions SOURCES definitions_test.cc USES seacoral_program)

seacoral_cases(conditions cases FLAGS --tools symex --seed 1 --time 100 --rte-time 0
               --mutants-enable=false)

add_test(NAME conditions.judges
         COMMAND ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/judges.py)
set_tests_properties(conditions.judges PROPERTIES TIMEOUT 300 ENVIRONMENT
  "SEACORAL=$<TARGET_FILE:seacoral_cli>;PYTHONPATH=${SEACORAL_ROOT}/tests/end_to_end")
