# The part of a plugin that is linked with the code under test. It is never instrumented.
foreach(width "" ${SEACORAL_MORE_WIDTHS})
  add_library(target_parts${width} OBJECT labels.c mutate.c runner.c trace.c values.c words.c)
  target_include_directories(target_parts${width} PUBLIC ../..)
  target_link_libraries(target_parts${width} PUBLIC seacoral_headers)
  target_compile_options(target_parts${width} PUBLIC -g0 -fno-sanitize=all -fno-lto)
  seacoral_width(target_parts${width} "${width}")
endforeach()

# seacoral_add_target(PLUGIN SOURCES ... ENTRIES PATTERN...): PLUGIN/target.o, beside the plugin. It
# shares no name with the user's code: its files are joined, and only the entry points stay global.
function(seacoral_add_target plugin)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;ENTRIES")
  list(TRANSFORM arg_ENTRIES PREPEND --keep-global-symbol=)
  foreach(width "" ${SEACORAL_MORE_WIDTHS})
    set(parts ${plugin}_parts${width})
    add_library(${parts} OBJECT ${arg_SOURCES})
    target_link_libraries(${parts} PRIVATE target_parts${width})
    seacoral_width(${parts} "${width}")
    set(objects $<TARGET_OBJECTS:${parts}> $<TARGET_OBJECTS:target_parts${width}>)
    set(target ${SEACORAL_PRIVATE_DIR}/plugins/${plugin}/target${width}.o)
    add_custom_command(
      OUTPUT ${target}
      COMMAND ${CMAKE_LINKER} -r $<$<BOOL:${width}>:-melf_i386> ${objects} -o ${target}
      COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=sc_* ${arg_ENTRIES} ${target}
      DEPENDS ${parts} target_parts${width} ${objects}
      COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${plugin}_target${width} DEPENDS ${target})
    add_dependencies(plugin_${plugin} ${plugin}_target${width})
  endforeach()
endfunction()
