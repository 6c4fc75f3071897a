# The seacoral command. It sees only the public headers, as any other host does.
add_executable(seacoral_cli arguments.cc commands.cc console.cc help.cc interrupt.cc main.cc)
target_link_libraries(seacoral_cli PRIVATE seacoral absl::strings absl::str_format CLI11::CLI11)
set_target_properties(seacoral_cli PROPERTIES OUTPUT_NAME seacoral)
seacoral_embed(seacoral_cli usage.txt)
seacoral_unity(seacoral_cli)
seacoral_unoptimized(seacoral_cli)
