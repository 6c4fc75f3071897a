# The program that loads one plugin, and serves it the host's side of the plugin ABI.
add_executable(seacoral-worker host_table.cc link.cc main.cc named_inputs.cc unit_view.cc)
seacoral_stage(program_plugin SOURCES json_job.cc line_program.cc program_plugin.cc
               USES seacoral_model seacoral_support nlohmann_json::nlohmann_json)
seacoral_unoptimized(seacoral_program_plugin)
target_link_libraries(seacoral-worker PRIVATE seacoral_frames seacoral_builder seacoral_program_plugin)
set_target_properties(seacoral-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SEACORAL_PRIVATE_DIR})
seacoral_unity(seacoral-worker)
