seacoral_add_plugin(coral SOURCES plugin.cc USES plugins_run_target)
seacoral_add_target(coral SOURCES target/attempt.c target/descent.c target/goals.c target/jumps.c
                    target/main.c target/newton.c target/point.c target/probes.c ENTRIES main)

# Clang loads this, so it is never instrumented.
add_library(coral_probe_pass MODULE probe_pass.cc)
target_link_libraries(coral_probe_pass PRIVATE seacoral_llvm)
target_compile_options(coral_probe_pass PRIVATE -fno-sanitize=all)
target_link_options(coral_probe_pass PRIVATE -fno-sanitize=all)
set_target_properties(coral_probe_pass PROPERTIES PREFIX "" OUTPUT_NAME probe_pass
                      LIBRARY_OUTPUT_DIRECTORY ${SEACORAL_PRIVATE_DIR}/plugins/coral)
add_dependencies(plugin_coral coral_probe_pass)
