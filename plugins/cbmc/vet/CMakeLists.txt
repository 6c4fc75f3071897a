add_executable(cbmc_vet allow_list.cc literals.cc main.cc)
target_link_libraries(cbmc_vet PRIVATE seacoral::clang)
set_target_properties(cbmc_vet PROPERTIES OUTPUT_NAME vet
                      RUNTIME_OUTPUT_DIRECTORY ${SEACORAL_PLUGIN_DIR}/cbmc)
