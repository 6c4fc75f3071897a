# Clang loads this, so it is never instrumented.
add_library(seacoral_target_types MODULE plugin.cc widening.cc)
target_include_directories(seacoral_target_types PRIVATE ${SEACORAL_ROOT})
target_link_libraries(seacoral_target_types PRIVATE seacoral::clang ${CMAKE_DL_LIBS})
target_compile_options(seacoral_target_types PRIVATE -fno-sanitize=all)
target_link_options(seacoral_target_types PRIVATE -fno-sanitize=all)
set_target_properties(seacoral_target_types PROPERTIES PREFIX "" OUTPUT_NAME target_types
                      LIBRARY_OUTPUT_DIRECTORY ${SEACORAL_PRIVATE_DIR})
seacoral_unity(seacoral_target_types)
