seacoral_stage(export USES seacoral_unit)
target_link_libraries(seacoral_export PRIVATE seacoral::llvm)
seacoral_embed(seacoral_export suite_files/head.cmake)

# What each exported suite carries a copy of.
file(GLOB files CONFIGURE_DEPENDS suite_files/*)
list(FILTER files EXCLUDE REGEX "/head\\.cmake$")
file(MAKE_DIRECTORY ${SEACORAL_PRIVATE_DIR}/suite)
foreach(file ${files} ../runtime/answers.h ../runtime/call_log.h ../runtime/call_log.c
             ../unit/stream_code/streams.h ../unit/stream_code/streams.c ../unit/stream_code/stream_state.h
             ../runtime/no_assembly.h ../../support/contain.h ../../support/contain.c
             ../../support/contain_calls.h ../../support/write_guard.c)
  configure_file(${file} ${SEACORAL_PRIVATE_DIR}/suite/ COPYONLY)
endforeach()
