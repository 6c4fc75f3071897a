# clang-tidy loads this, so it is never instrumented.
add_library(tidy_scope MODULE tidy_scope.cc)
target_link_libraries(tidy_scope PRIVATE seacoral::clang)
target_compile_options(tidy_scope PRIVATE -fno-sanitize=all)
target_link_options(tidy_scope PRIVATE -fno-sanitize=all)
set_target_properties(tidy_scope PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
