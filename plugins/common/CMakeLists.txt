# What the bundled plugins share. Like them, it uses the public headers alone.
add_library(plugins_common STATIC flags.cc program.cc)
target_include_directories(plugins_common PUBLIC ..)
target_link_libraries(plugins_common PUBLIC seacoral_plugin_api)
target_compile_definitions(plugins_common PUBLIC SEACORAL_VERSION="${PROJECT_VERSION}")

add_subdirectory(ir)
add_subdirectory(target)
add_library(plugins_run_target STATIC run_target.cc)
target_link_libraries(plugins_run_target PUBLIC plugins_common absl::cleanup absl::strings)
seacoral_embed(plugins_run_target target/backend.h)
