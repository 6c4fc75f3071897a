# seacoral_add_plugin(NAME SOURCES ... [USES ...] [DIRECTORY DIR])
#
# Builds an analyzer as the target plugin_NAME and the file DIR/NAME.so. DIR defaults to plugins/ in
# the build folder. A plugin that includes analyzer.h says USES seacoral::plugin.
function(seacoral_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY" "SOURCES;USES")
  if(NOT arg_DIRECTORY AND SEACORAL_PRIVATE_DIR)
    set(arg_DIRECTORY ${SEACORAL_PRIVATE_DIR}/plugins)
  elseif(NOT arg_DIRECTORY)
    set(arg_DIRECTORY ${CMAKE_BINARY_DIR}/plugins)
  endif()
  add_library(plugin_${name} MODULE ${arg_SOURCES})
  target_link_libraries(plugin_${name} PRIVATE seacoral::headers ${arg_USES})
  if(NOT SEACORAL_SANITIZE)  # A sanitizer's runtime is in the worker.
    target_link_options(plugin_${name} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(plugin_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${arg_DIRECTORY}
                        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
endfunction()
