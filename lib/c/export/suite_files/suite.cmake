# Builds a suite's covering tests, and gives each to CTest. The Makefile does the same.
include_guard(GLOBAL)

# Starts the suite of the current folder. A macro, since a function cannot enable a language.
macro(seacoral_suite name)
  cmake_parse_arguments(sc "" "" "SUPPORT;SUPPORT_FLAGS;REPLACED;LIBRARIES" ${ARGN})
  if(main_gtest.cc IN_LIST sc_SUPPORT)
    enable_language(CXX)
  endif()
  set(sc_name ${name})
  seacoral_support()
endmacro()

function(seacoral_support)
  list(TRANSFORM sc_SUPPORT PREPEND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/")
  add_library(${sc_name}.support OBJECT ${sc_SUPPORT})
  target_compile_options(${sc_name}.support PRIVATE ${sc_SUPPORT_FLAGS}
                         PUBLIC -ffunction-sections -fdata-sections -ffp-contract=off)
  if(UNITY_DIR)
    target_include_directories(${sc_name}.support PRIVATE "${UNITY_DIR}" "${UNITY_DIR}/src")
  endif()
  target_link_libraries(${sc_name}.support PUBLIC ${sc_LIBRARIES} m
                        -Wl,--gc-sections,--wrap=free,--wrap=realloc)
endfunction()

# Sets `file` to what is compiled for NAME.c, with the remaining arguments as its flags.
function(seacoral_file name file)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/${name}.c")
  set(flags ${ARGN} "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..")
  if(sc_REPLACED)
    # Stubs take the place of these functions even for the callers in their own file.
    set(copy "${CMAKE_CURRENT_BINARY_DIR}/${name}.replaced.c")
    list(JOIN sc_REPLACED " " names)
    separate_arguments(common NATIVE_COMMAND "${CMAKE_C_FLAGS}")
    add_custom_command(OUTPUT "${copy}" ${name}.always
      COMMAND "${CMAKE_C_COMPILER}" ${common} ${flags} -E "${source}" -o ${name}.whole
      COMMAND awk -v "names=${names}" -f "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/replace.awk"
              ${name}.whole > ${name}.replaced.c
      VERBATIM)
    set_source_files_properties(${name}.always PROPERTIES SYMBOLIC ON)
    set(source "${copy}")
    list(APPEND flags -w)
  endif()
  string(REPLACE "$<SEMICOLON>" "\\$<SEMICOLON>" flags "${flags}")  # The property is a list.
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${flags}")
  set(${file} "${source}" PARENT_SCOPE)
endfunction()

function(seacoral_source name)
  seacoral_file(${name} file ${ARGN})
  target_sources(${sc_name}.support PRIVATE "${file}")
endfunction()

function(seacoral_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS;TESTS")
  seacoral_file(${name} file ${arg_FLAGS})
  add_executable(${sc_name}.${name} "${file}")
  target_link_libraries(${sc_name}.${name} PRIVATE ${sc_name}.support)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/scratch")
  foreach(test IN LISTS arg_TESTS)
    add_test(NAME ${sc_name}.${test} COMMAND ${sc_name}.${name} ${test}
             WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/scratch")
  endforeach()
endfunction()
