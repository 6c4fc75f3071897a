# Gives seacoral_add_plugin() and these targets:
#
#   seacoral::seacoral   the C++ API              seacoral::c        the C API
#   seacoral::headers    for a plugin in C        seacoral::plugin   for a plugin in C++
#   seacoral::model      the input model, which seacoral::plugin includes

# A project in plain C needs neither.
if(CMAKE_CXX_COMPILER_LOADED)
  include(CMakeFindDependencyMacro)
  find_dependency(absl CONFIG)
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE QUIET)
  endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/seacoral-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SeacoralPlugin.cmake)
