add_subdirectory(vet)

add_library(cbmc_parts STATIC doubts.cc driver.cc flow.cc objections.cc output.cc prover.cc
            search.cc shapes.cc sources.cc)
target_include_directories(cbmc_parts PUBLIC ..)
target_link_libraries(cbmc_parts PUBLIC plugins_common absl::strings PRIVATE plugins_ir seacoral_llvm)
seacoral_embed(cbmc_parts target/backend.h target/inputs.h target/main.c target/outline.h)

seacoral_add_plugin(cbmc SOURCES plugin.cc USES cbmc_parts)
add_dependencies(plugin_cbmc cbmc_vet)
