# Everything that the library needs from outside. cmake/setup.sh installs it on Debian.

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(Protobuf MODULE REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS filesystem)

# Debian's ClangConfig.cmake insists on tools that we do not use, so ask llvm-config instead.
find_program(SEACORAL_LLVM_CONFIG llvm-config-19 REQUIRED)
foreach(part includedir libdir bindir)
  execute_process(COMMAND ${SEACORAL_LLVM_CONFIG} --${part} OUTPUT_VARIABLE llvm_${part}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(SEACORAL_LLVM_LIBRARY LLVM-19 HINTS ${llvm_libdir} REQUIRED)
find_library(SEACORAL_CLANG_LIBRARY clang-cpp HINTS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_program(SEACORAL_CLANG clang HINTS ${llvm_bindir} NO_DEFAULT_PATH REQUIRED)
find_program(SEACORAL_PROFDATA llvm-profdata HINTS ${llvm_bindir} NO_DEFAULT_PATH REQUIRED)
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

add_library(seacoral_llvm INTERFACE)
target_include_directories(seacoral_llvm SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(seacoral_llvm INTERFACE ${SEACORAL_LLVM_LIBRARY})

add_library(seacoral_clang INTERFACE)
target_link_libraries(seacoral_clang INTERFACE ${SEACORAL_CLANG_LIBRARY} seacoral_llvm)
