add_executable(seacoral-launch launch.c contain.c write_guard.c)
target_include_directories(seacoral-launch PRIVATE ${SEACORAL_ROOT})
set_target_properties(seacoral-launch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SEACORAL_PRIVATE_DIR})

seacoral_stage(text SOURCES text.cc USES absl::strings absl::str_format $<BUILD_INTERFACE:seacoral_boost>)
set_target_properties(seacoral_text PROPERTIES CXX_VISIBILITY_PRESET hidden OUTPUT_NAME seacoral-text)
seacoral_stage(support SOURCES clang_install.cc files.cc pattern.cc process.cc
               USES seacoral_text absl::statusor absl::strings absl::str_format absl::time absl::cleanup
                    absl::flat_hash_map absl::flat_hash_set seacoral_boost Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(seacoral_support seacoral-launch)
cmake_path(RELATIVE_PATH SEACORAL_CLANG_RESOURCES BASE_DIRECTORY ${llvm_bindir} OUTPUT_VARIABLE resources)
target_compile_definitions(seacoral_support PRIVATE SEACORAL_IN_CONDA=$<BOOL:${SEACORAL_IN_CONDA}>
  SEACORAL_CLANG_FOLDER="$<IF:$<BOOL:${SEACORAL_CLANG_IN_PREFIX}>,../../bin,${llvm_bindir}>"
  SEACORAL_CLANG_RESOURCES="${resources}")

# Apart, so that workers do not load these libraries.
seacoral_stage(file_digests SOURCES file_digests.cc USES absl::strings)
target_link_libraries(seacoral_file_digests PRIVATE seacoral::llvm)
seacoral_stage(xml SOURCES xml.cc USES seacoral_support pugixml::pugixml)
