# Written by SeaCoral, and replaced on its next run. Use it alone, or with add_subdirectory.
cmake_minimum_required(VERSION 3.19)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(seacoral_suite C)
endif()
enable_testing()

