cmake_minimum_required(VERSION 3.25)
project(cbmc LANGUAGES C CXX)

find_package(seacoral REQUIRED COMPONENTS llvm)
seacoral_plugin_defaults()

add_subdirectory(vet)

add_library(cbmc_parts STATIC doubts.cc driver.cc flow.cc objections.cc output.cc prover.cc
            search.cc shapes.cc sources.cc)
target_include_directories(cbmc_parts PUBLIC ..)
target_link_libraries(cbmc_parts PUBLIC seacoral::kit absl::strings PRIVATE seacoral::kit_ir seacoral::llvm)
seacoral_embed(cbmc_parts target/backend.h target/inputs.h target/main.c target/outline.h)

seacoral_add_plugin(cbmc SOURCES plugin.cc USES cbmc_parts)
add_dependencies(plugin_cbmc cbmc_vet)

seacoral_unity(cbmc_parts cbmc_vet)
seacoral_unoptimized(cbmc_parts cbmc_vet plugin_cbmc)
