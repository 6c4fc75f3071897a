# What a test needs to use fixture.h.
add_library(seacoral_unit_fixture INTERFACE)
target_link_libraries(seacoral_unit_fixture INTERFACE seacoral_unit seacoral_program
                      ${SEACORAL_RAPIDCHECK})
target_compile_definitions(seacoral_unit_fixture INTERFACE SEACORAL_CLANG="${SEACORAL_CLANG}")

seacoral_test(unit SOURCES pointer_names_test.cc USES seacoral_unit_fixture)
