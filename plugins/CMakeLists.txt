include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

add_subdirectory(kit)

# The worker puts this on the path of an analyzer in Python.
foreach(file __init__.py analyzer.py host.py job.py py.typed)
  configure_file(${SEACORAL_ROOT}/bindings/python/seacoral_analyzer/${file}
                 ${SEACORAL_PRIVATE_DIR}/python/seacoral_analyzer/${file} COPYONLY)
endforeach()

# Each is a project of its own, which also builds against an installed SeaCoral. Here its
# find_package finds this build.
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/seacoral-config.cmake)
foreach(folder afl cbmc coral klee libfuzzer llm luncov prolog symex)
  add_subdirectory(${folder})
endforeach()

# `make demo` leaves these out. Until one is built, a description in protobuf's text format stands for it.
set(of_prolog "languages: 'prolog' file_endings: ['.pl', '.pro', '.prolog']")
foreach(name afl cbmc klee luncov prolog)
  if(NOT of_${name})
    set(of_${name} "languages: 'c'")
  endif()
  file(CONFIGURE OUTPUT ${SEACORAL_PLUGIN_DIR}/${name}.unbuilt CONTENT
       "name: '${name}' version: '${PROJECT_VERSION}' ${of_${name}}
unavailable: 'not built yet; run `make extras` where you built SeaCoral'\n")
endforeach()
