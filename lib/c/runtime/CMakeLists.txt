# C that is linked with the user's code at run time. It is built here once, and never instrumented.
function(seacoral_runtime name)
  add_library(seacoral_${name} STATIC ${ARGN})
  target_include_directories(seacoral_${name} PRIVATE ${SEACORAL_ROOT})
  target_link_libraries(seacoral_${name} PRIVATE seacoral_headers)
  target_compile_options(seacoral_${name} PRIVATE -g0 -fno-sanitize=all -U_FORTIFY_SOURCE
                         -fno-optimize-sibling-calls -fno-lto)
  set_target_properties(seacoral_${name} PROPERTIES OUTPUT_NAME ${name}
                        ARCHIVE_OUTPUT_DIRECTORY ${SEACORAL_PRIVATE_DIR}/runtime)
endfunction()

foreach(width "" ${SEACORAL_MORE_WIDTHS})
  seacoral_runtime(native${width} choices.c ../../support/contain.c globals.c heap.c memory.c run.c
                   sanitizers.c signals.c)
  seacoral_runtime(replay_server${width} access_log.c call_log.c replay_server.c state_digest.c)
  foreach(side first last)
    seacoral_runtime(marks_${side}${width} marker.c)
    target_compile_definitions(seacoral_marks_${side}${width} PRIVATE SIDE=${side})
  endforeach()
  foreach(name native replay_server marks_first marks_last)
    seacoral_width(seacoral_${name}${width} "${width}")
    if(width)
      add_dependencies(seacoral_${name} seacoral_${name}${width})
    endif()
  endforeach()
endforeach()
if(SEACORAL_HAS_32_BITS)
  target_sources(seacoral_native32 PRIVATE memory_map.c narrow_formats.c)
endif()
seacoral_runtime(contract_server ../../support/contain.c contract_server.c)
# It finds the caller that broke a precondition by walking the frames.
target_compile_options(seacoral_contract_server PRIVATE -fno-omit-frame-pointer)

# Generated code includes these, and so do exported suites.
foreach(header answers.h call_log.h no_assembly.h)
  configure_file(${header} ${SEACORAL_PRIVATE_DIR}/include/seacoral/plugin/${header} COPYONLY)
endforeach()
