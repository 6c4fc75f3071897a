cmake_minimum_required(VERSION 3.25)
project(afl LANGUAGES C CXX)

find_package(seacoral REQUIRED)
seacoral_plugin_defaults()

seacoral_add_plugin(afl SOURCES plugin.cc USES seacoral::kit)
seacoral_add_target(afl SOURCES target/feedback.c target/main.c
                    ENTRIES main __sanitizer_cov_* __sanitizer_weak_hook_*)

# afl-fuzz runs the first and loads the second, so they are never instrumented.
add_executable(afl_relay relay.c)
add_library(afl_mutator MODULE mutator.c)
foreach(part relay mutator)
  target_link_libraries(afl_${part} PRIVATE seacoral::headers)
  target_compile_options(afl_${part} PRIVATE -fno-sanitize=all)
  target_link_options(afl_${part} PRIVATE -fno-sanitize=all)
  set_target_properties(afl_${part} PROPERTIES PREFIX "" OUTPUT_NAME ${part}
                        LIBRARY_OUTPUT_DIRECTORY ${SEACORAL_PLUGIN_DIR}/afl
                        RUNTIME_OUTPUT_DIRECTORY ${SEACORAL_PLUGIN_DIR}/afl)
  add_dependencies(plugin_afl afl_${part})
endforeach()

seacoral_unoptimized(plugin_afl)
