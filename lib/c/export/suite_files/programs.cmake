# Builds the covering tests, and gives each to CTest. programs.mk does the same for make.
include_guard(GLOBAL)

# CTest only looks in a folder if all those above it have asked for tests.
get_directory_property(sc_above PARENT_DIRECTORY)
while(sc_above)
  cmake_language(DEFER DIRECTORY "${sc_above}" CALL enable_testing)
  get_directory_property(sc_above DIRECTORY "${sc_above}" PARENT_DIRECTORY)
endwhile()

# Two output folders can be part of one project.
function(sc_target_of name target)
  file(RELATIVE_PATH path "${CMAKE_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  string(REGEX REPLACE "[^A-Za-z0-9_+-]" "." dotted "${path}")
  set(${target} "${dotted}" PARENT_SCOPE)
endfunction()

# Compiles a file of the output folder, once however many programs need it.
function(sc_add_object file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS;REPLACED")
  sc_target_of(${file} target)
  if(TARGET ${target})
    return()
  endif()
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set(flags ${arg_FLAGS} "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
      -DSC_WITH_MAIN -ffunction-sections -fdata-sections -ffp-contract=off)
  foreach(name malloc calloc realloc aligned_alloc strdup strndup free)
    list(APPEND flags -fno-builtin-${name})
  endforeach()
  if(UNITY_DIR)
    list(APPEND flags "-I${UNITY_DIR}" "-I${UNITY_DIR}/src")
  endif()
  if(arg_REPLACED)
    # Stubs take the place of these functions even for the callers in their own file.
    set(copy "${CMAKE_CURRENT_BINARY_DIR}/${target}.replaced.c")
    list(JOIN arg_REPLACED " " names)
    separate_arguments(common NATIVE_COMMAND "${CMAKE_C_FLAGS}")
    add_custom_command(OUTPUT "${copy}" ${target}.always
      COMMAND "${CMAKE_C_COMPILER}" ${common} ${flags} -E "${source}" -o ${target}.whole
      COMMAND awk -v "names=${names}" -f "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/replace.awk"
              ${target}.whole > ${target}.replaced.c
      VERBATIM)
    set_source_files_properties(${target}.always PROPERTIES SYMBOLIC ON)
    set(source "${copy}")
    list(APPEND flags -w)
  endif()
  string(REPLACE "$<SEMICOLON>" "\\$<SEMICOLON>" flags "${flags}")  # The property is a list.
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${flags}")
  add_library(${target} OBJECT "${source}")
endfunction()

# The first of the files has the tests.
function(sc_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;LIBRARIES")
  sc_target_of(${name} program)
  if(TARGET ${program})
    return()
  endif()
  add_executable(${program})
  foreach(file IN LISTS arg_FILES)
    sc_add_object(${file})
    sc_target_of(${file} target)
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
  set_target_properties(${program} PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(${program} PRIVATE ${arg_LIBRARIES} m -Wl,--gc-sections)

  list(GET arg_FILES 0 tests)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tests})
  file(STRINGS ${tests} heads REGEX "^(SC_TEST\\(|TEST_F\\(.*, |(static )?void )test_[^;]*$")
  get_filename_component(folder ${name} DIRECTORY)
  sc_target_of(${folder} prefix)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/scratch")
  foreach(head IN LISTS heads)
    string(REGEX REPLACE ".*[( ](test_[A-Za-z0-9_]*)[()].*" "\\1" test "${head}")
    set(title ${prefix}.${test})
    if(TEST ${title})
      set(title ${program}.${test})
    endif()
    add_test(NAME ${title} COMMAND ${program} ${test}
             WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/scratch")
  endforeach()
endfunction()

# The tests of a source that is for another machine have flags of their own, which make knows.
function(sc_add_made_suite folder)
  sc_target_of(${folder} title)
  add_test(NAME ${title} COMMAND make check SUITES=${folder} "UNITY_DIR=${UNITY_DIR}"
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${title} PROPERTIES RESOURCE_LOCK "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
