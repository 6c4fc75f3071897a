# The program that loads one plugin, and serves it the host's side of the plugin ABI.
add_executable(seacoral-worker host_table.cc link.cc main.cc named_inputs.cc)
target_link_libraries(seacoral-worker PRIVATE seacoral_frames seacoral_builder)
set_target_properties(seacoral-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SEACORAL_PRIVATE_DIR})
seacoral_unity(seacoral-worker)
