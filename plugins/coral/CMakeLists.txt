cmake_minimum_required(VERSION 3.25)
project(coral LANGUAGES C CXX)

find_package(seacoral REQUIRED COMPONENTS llvm)
seacoral_plugin_defaults()

seacoral_add_plugin(coral SOURCES plugin.cc USES seacoral::kit)
seacoral_add_target(coral SOURCES target/attempt.c target/descent.c target/goals.c target/jumps.c
                    target/main.c target/newton.c target/point.c target/probes.c ENTRIES main)

# Clang loads this, so it is never instrumented.
add_library(coral_probe_pass MODULE probe_pass.cc)
target_link_libraries(coral_probe_pass PRIVATE seacoral::llvm)
target_compile_options(coral_probe_pass PRIVATE -fno-sanitize=all)
target_link_options(coral_probe_pass PRIVATE -fno-sanitize=all)
set_target_properties(coral_probe_pass PROPERTIES PREFIX "" OUTPUT_NAME probe_pass
                      LIBRARY_OUTPUT_DIRECTORY ${SEACORAL_PLUGIN_DIR}/coral)
add_dependencies(plugin_coral coral_probe_pass)

seacoral_unoptimized(coral_probe_pass plugin_coral)
