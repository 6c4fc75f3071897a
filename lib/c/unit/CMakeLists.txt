# Apart, since workers build units too, and to load Clang's libraries would double their start.
set(builder_sources build.cc link_line.cc)
seacoral_stage(builder SOURCES ${builder_sources} USES seacoral_support seacoral_model)
file(GLOB unit_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(REMOVE_ITEM unit_sources ${builder_sources})
seacoral_stage(unit SOURCES ${unit_sources} USES seacoral_builder seacoral_program absl::int128)
add_dependencies(seacoral_builder seacoral_native seacoral_marks_first seacoral_marks_last seacoral_target_types)
target_link_libraries(seacoral_unit PRIVATE seacoral::llvm)
seacoral_embed(seacoral_unit lists.c.in)

# Generated code includes these, and so do exported suites.
foreach(file stream_state.h streams.c streams.h)
  configure_file(stream_code/${file} ${SEACORAL_PRIVATE_DIR}/include/seacoral/plugin/${file} COPYONLY)
endforeach()
