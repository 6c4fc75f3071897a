cmake_minimum_required(VERSION 3.25)
project(seacoral VERSION 0.2.0 DESCRIPTION "Writes unit tests for C" LANGUAGES C CXX)

option(SEACORAL_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SEACORAL_CLANG_IN_PREFIX "Clang will be in the bin folder of the installation" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/SeacoralPlugin.cmake)

add_subdirectory(include)
add_subdirectory(lib)
add_subdirectory(plugins)
add_subdirectory(bindings/c)
add_subdirectory(examples)
include(cmake/Install.cmake)

# What the main job needs.
add_custom_target(seacoral_core)
add_dependencies(seacoral_core seacoral_cli seacoral_c plugin_coral plugin_libfuzzer plugin_symex)

if(SEACORAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(.ci ci)
endif()
