# The CMake functions of the plugin kit. They are installed, and SeaCoral's own build uses them too.

option(SEACORAL_UNITY "Compile the C++ files of each folder together" ON)
option(SEACORAL_OPTIMIZE_ALL "Optimize the parts that take little of a run's time too" OFF)
# Where a plugin lands. The files that it needs go in a folder of its name there.
if(NOT SEACORAL_PLUGIN_DIR)
  set(SEACORAL_PLUGIN_DIR ${CMAKE_BINARY_DIR}/plugins)
endif()

# seacoral_plugin_defaults(): for a project with libraries of its own. They are then optimized C++20
# that a plugin can link with.
macro(seacoral_plugin_defaults)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endmacro()

# seacoral_add_plugin(NAME SOURCES ... [USES ...] [DIRECTORY DIR])
#
# Builds an analyzer as the target plugin_NAME and the file DIR/NAME.so. DIR defaults to
# SEACORAL_PLUGIN_DIR. A plugin in C++ says USES seacoral::plugin, or seacoral::kit.
function(seacoral_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY" "SOURCES;USES")
  if(NOT arg_DIRECTORY)
    set(arg_DIRECTORY ${SEACORAL_PLUGIN_DIR})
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

# seacoral_add_target(PLUGIN SOURCES ... ENTRIES PATTERN...): PLUGIN/target.o, a search that is linked
# with the code under test. It shares no name with that code: its files and the kit's are joined, and
# only the entry points stay global.
function(seacoral_add_target plugin)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;ENTRIES")
  list(TRANSFORM arg_ENTRIES PREPEND --keep-global-symbol=)
  file(MAKE_DIRECTORY ${SEACORAL_PLUGIN_DIR}/${plugin})
  foreach(width "" ${SEACORAL_MORE_WIDTHS})
    set(parts ${plugin}_parts${width})
    add_library(${parts} OBJECT ${arg_SOURCES})
    target_link_libraries(${parts} PRIVATE seacoral::kit_target${width})
    seacoral_width(${parts} "${width}")
    set(objects $<TARGET_OBJECTS:${parts}> $<TARGET_FILE:seacoral::kit_target${width}>)
    set(target ${SEACORAL_PLUGIN_DIR}/${plugin}/target${width}.o)
    add_custom_command(
      OUTPUT ${target}
      COMMAND ${CMAKE_LINKER} -r $<$<BOOL:${width}>:-melf_i386> ${objects} -o ${target}
      COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=sc_* ${arg_ENTRIES} ${target}
      DEPENDS ${parts} ${objects}
      COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${plugin}_target${width} DEPENDS ${target})
    add_dependencies(plugin_${plugin} ${plugin}_target${width})
  endforeach()
endfunction()

# seacoral_width(TARGET ENDING): makes it the build that has this ending.
function(seacoral_width target ending)
  if(ending)
    target_compile_options(${target} PRIVATE ${SEACORAL_32_BIT_FLAGS})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

# seacoral_embed(TARGET FILE...): makes the text of each file available to the target's C++, as in
#   constexpr char kMakefile[] =
#   #include "embedded/Makefile.in.inc"
#       ;
function(seacoral_embed target)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# seacoral_unity(TARGET...): compiles each target's C++ files in batches. They include the same
# large headers, so this takes a third of the time. Names in their anonymous namespaces must differ.
function(seacoral_unity)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ${SEACORAL_UNITY} UNITY_BUILD_BATCH_SIZE 20)
endfunction()

# seacoral_unoptimized(TARGET...): for code that takes little of a run's time. It compiles in less than
# half the time.
function(seacoral_unoptimized)
  if(NOT SEACORAL_OPTIMIZE_ALL)
    set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -O0)
  endif()
endfunction()
