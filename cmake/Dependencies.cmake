# Everything that the library needs from outside. cmake/setup.sh installs it.

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/clang-version version)
set(SEACORAL_CLANG_VERSION ${version} CACHE STRING "The major version of Clang to link with and to run")
if(NOT SEACORAL_CLANG_VERSION EQUAL 19 AND SEACORAL_CLANG_VERSION LESS 22)
  message(FATAL_ERROR "SeaCoral builds with Clang 19, or 22 and later, not ${SEACORAL_CLANG_VERSION}")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/SeacoralLlvm.cmake)
# The libraries of a conda environment do not mix with the system's.
set(SEACORAL_IN_CONDA OFF)
if(EXISTS ${llvm_prefix}/conda-meta)
  set(SEACORAL_IN_CONDA ON)
  list(PREPEND CMAKE_PREFIX_PATH ${llvm_prefix})
endif()

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
# Newer versions need Abseil, which only their own package file says. Debian's has no such file.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(SQLite3 REQUIRED)
# CMake 4.3 renamed it.
set(SEACORAL_SQLITE $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_path(SEACORAL_BOOST_INCLUDE_DIR boost/preprocessor.hpp REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

execute_process(COMMAND ${SEACORAL_CLANG} -print-resource-dir OUTPUT_VARIABLE SEACORAL_CLANG_RESOURCES
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Code for a small target runs here as a 32-bit program. Its doubles are aligned as on this machine,
# so that both lay out what they share alike. Debian keeps the kernel's headers in that folder.
set(SEACORAL_32_BIT_FLAGS -m32 -malign-double -msse2 -mfpmath=sse -fno-pic
    -idirafter/usr/include/x86_64-linux-gnu)
execute_process(COMMAND ${SEACORAL_CLANG} ${SEACORAL_32_BIT_FLAGS} -no-pie -fsanitize=address,fuzzer
                        -include errno.h -x c /dev/null -Wl,--defsym=LLVMFuzzerTestOneInput=0 -o /dev/null
                RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
string(COMPARE EQUAL ${status} 0 SEACORAL_HAS_32_BITS)
# What is linked with the code under test has a further build for each of these endings.
set(SEACORAL_MORE_WIDTHS "")
if(SEACORAL_HAS_32_BITS)
  set(SEACORAL_MORE_WIDTHS 32)
endif()

add_library(seacoral_boost INTERFACE)
target_include_directories(seacoral_boost SYSTEM INTERFACE ${SEACORAL_BOOST_INCLUDE_DIR})
