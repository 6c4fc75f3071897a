seacoral_stage(export
  SOURCES build_files.cc c_notation.cc c_notation_reader.cc c_suite.cc c_test.cc
          c_values.cc surroundings_steps.cc test_names.cc test_steps.cc
  USES seacoral_unit)
seacoral_embed(seacoral_export suite_files/head.cmake suite_files/project.mk suite_files/suite.mk)

# What each exported suite carries a copy of.
file(MAKE_DIRECTORY ${SEACORAL_PRIVATE_DIR}/suite)
foreach(file allocations.c calls.c checks.c confine.c main.c main_cmocka.c main_gtest.cc
             main_unity.c registers.c replace.awk run_forked.c run_in_place.c runner.h suite.cmake
             local_entries.h test.h)
  configure_file(suite_files/${file} ${SEACORAL_PRIVATE_DIR}/suite/ COPYONLY)
endforeach()
foreach(file answers.h call_log.h call_log.c contain.h contain.c no_assembly.h)
  configure_file(../runtime/${file} ${SEACORAL_PRIVATE_DIR}/suite/ COPYONLY)
endforeach()
