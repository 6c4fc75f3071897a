# Only the files of ast/ include Clang's headers.
seacoral_stage(program USES seacoral_support seacoral_model)
target_link_libraries(seacoral_program PRIVATE seacoral::clang)
seacoral_embed(seacoral_program prologue.c.in)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} target_headers/*)
foreach(header IN LISTS headers)
  configure_file(${header} ${SEACORAL_PRIVATE_DIR}/${header} COPYONLY)
endforeach()
