# Finds the LLVM of SEACORAL_CLANG_VERSION: seacoral::llvm, seacoral::clang and the program SEACORAL_CLANG.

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
find_library(SEACORAL_LLVM_LIBRARY LLVM-${SEACORAL_CLANG_VERSION} HINTS ${llvm_libdir} REQUIRED)
find_library(SEACORAL_CLANG_LIBRARY clang-cpp HINTS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_program(SEACORAL_CLANG clang HINTS ${llvm_bindir} NO_DEFAULT_PATH REQUIRED)

add_library(seacoral::llvm INTERFACE IMPORTED)
target_include_directories(seacoral::llvm INTERFACE ${llvm_includedir})
target_link_libraries(seacoral::llvm INTERFACE ${SEACORAL_LLVM_LIBRARY})

add_library(seacoral::clang INTERFACE IMPORTED)
target_link_libraries(seacoral::clang INTERFACE ${SEACORAL_CLANG_LIBRARY} seacoral::llvm)
