# How SeaCoral's own targets are declared, and where they land.
#
# The build tree has the shape of an installed one, so the library finds its parts the same way in
# both: relative to itself.
#
#   bin/seacoral  lib/libseacoral.so  lib/seacoral/{helpers, runtime, include/, plugins/}

set(SEACORAL_ROOT ${PROJECT_SOURCE_DIR})
set(SEACORAL_PRIVATE_DIR ${PROJECT_BINARY_DIR}/lib/seacoral)
set(SEACORAL_PLUGIN_DIR ${SEACORAL_PRIVATE_DIR}/plugins)
set(SEACORAL_VERSION ${PROJECT_VERSION})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/../lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)

add_custom_target(seacoral_check_includes
                  COMMAND ${CMAKE_COMMAND} -DROOT=${SEACORAL_ROOT} -P ${SEACORAL_ROOT}/cmake/CheckIncludes.cmake)

# seacoral_stage(NAME [SOURCES ...] [USES ...]): the static library seacoral_NAME, of these sources,
# or else of all the C++ in this folder and below. Its headers are included as "lib/FOLDER/FILE.h".
function(seacoral_stage name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  if(NOT arg_SOURCES)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS *.cc)
    list(FILTER arg_SOURCES EXCLUDE REGEX /suite_files/)
  endif()
  add_library(seacoral_${name} STATIC ${arg_SOURCES})
  target_include_directories(seacoral_${name} PUBLIC $<BUILD_INTERFACE:${SEACORAL_ROOT}>)
  target_link_libraries(seacoral_${name} PUBLIC seacoral_headers ${arg_USES})
  add_dependencies(seacoral_${name} seacoral_check_includes)
  seacoral_unity(seacoral_${name})
endfunction()

# seacoral_public(TARGET NAME): users link with it as seacoral::NAME, installed or not.
function(seacoral_public target name)
  add_library(seacoral::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  endif()
endfunction()

# seacoral_exports(TARGET FILE): it exports only the symbols that this version script lists.
function(seacoral_exports target file)
  cmake_path(ABSOLUTE_PATH file)
  target_link_options(${target} PRIVATE LINKER:--version-script=${file})
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${file} VISIBILITY_INLINES_HIDDEN ON)
endfunction()
