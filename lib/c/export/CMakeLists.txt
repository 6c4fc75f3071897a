seacoral_stage(export USES seacoral_unit)
seacoral_embed(seacoral_export suite_files/head.cmake suite_files/suite.mk)

# What each exported suite carries a copy of.
file(MAKE_DIRECTORY ${SEACORAL_PRIVATE_DIR}/suite)
foreach(file allocations.c calls.c checks.c confine.c main.c main_cmocka.c main_gtest.cc
             main_unity.c registers.c replace.awk run_forked.c run_in_place.c runner.h suite.cmake
             local_entries.h test.h)
  configure_file(suite_files/${file} ${SEACORAL_PRIVATE_DIR}/suite/ COPYONLY)
endforeach()
foreach(file ../runtime/answers.h ../runtime/call_log.h ../runtime/call_log.c ../runtime/no_assembly.h
             ../../support/contain.h ../../support/contain.c)
  configure_file(${file} ${SEACORAL_PRIVATE_DIR}/suite/ COPYONLY)
endforeach()
