foreach(class Coverage Failures Seeds Projects)
  add_test(NAME own_tests.${class}
           COMMAND ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/runs.py ${class})
  set_tests_properties(own_tests.${class} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "SEACORAL=$<TARGET_FILE:seacoral_cli>;PYTHONPATH=${SEACORAL_ROOT}/tests/end_to_end")
endforeach()
