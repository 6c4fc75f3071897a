# Everything that the library needs from outside. cmake/setup.sh installs it.

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/clang-version version)
set(SEACORAL_CLANG_VERSION ${version} CACHE STRING "The major version of Clang to link with and to run")
if(NOT SEACORAL_CLANG_VERSION EQUAL 19 AND SEACORAL_CLANG_VERSION LESS 22)
  message(FATAL_ERROR "SeaCoral builds with Clang 19, or 22 and later, not ${SEACORAL_CLANG_VERSION}")
endif()

function(seacoral_has_our_version result llvm_config)
  execute_process(COMMAND ${llvm_config} --version OUTPUT_VARIABLE version)
  if(NOT version MATCHES "^${SEACORAL_CLANG_VERSION}\\.")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Debian's ClangConfig.cmake insists on tools that we do not use, so ask llvm-config instead.
find_program(SEACORAL_LLVM_CONFIG NAMES llvm-config-${SEACORAL_CLANG_VERSION} llvm-config NAMES_PER_DIR
             VALIDATOR seacoral_has_our_version REQUIRED)
foreach(part prefix includedir libdir bindir)
  execute_process(COMMAND ${SEACORAL_LLVM_CONFIG} --${part} OUTPUT_VARIABLE llvm_${part}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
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
find_path(SEACORAL_Z3_INCLUDE_DIR z3++.h REQUIRED)
find_library(SEACORAL_Z3_LIBRARY z3 REQUIRED)

find_library(SEACORAL_LLVM_LIBRARY LLVM-${SEACORAL_CLANG_VERSION} HINTS ${llvm_libdir} REQUIRED)
find_library(SEACORAL_CLANG_LIBRARY clang-cpp HINTS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_program(SEACORAL_CLANG clang HINTS ${llvm_bindir} NO_DEFAULT_PATH REQUIRED)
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

add_library(seacoral_boost INTERFACE)
target_include_directories(seacoral_boost SYSTEM INTERFACE ${SEACORAL_BOOST_INCLUDE_DIR})

add_library(seacoral_llvm INTERFACE)
target_include_directories(seacoral_llvm SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(seacoral_llvm INTERFACE ${SEACORAL_LLVM_LIBRARY})

add_library(seacoral_clang INTERFACE)
target_link_libraries(seacoral_clang INTERFACE ${SEACORAL_CLANG_LIBRARY} seacoral_llvm)
