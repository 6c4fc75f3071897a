seacoral_stage(unit USES seacoral_program absl::int128)
add_dependencies(seacoral_unit seacoral_native seacoral_marks_first seacoral_marks_last seacoral_target_types)
target_link_libraries(seacoral_unit PRIVATE seacoral_llvm)
seacoral_embed(seacoral_unit lists.c.in)

# Generated code includes these, and so do exported suites.
foreach(file stream_state.h streams.c streams.h)
  configure_file(stream_code/${file} ${SEACORAL_PRIVATE_DIR}/include/seacoral/plugin/${file} COPYONLY)
endforeach()
