cmake_minimum_required(VERSION 3.25)
project(luncov LANGUAGES C CXX)

find_package(seacoral REQUIRED COMPONENTS llvm)
seacoral_plugin_defaults()

add_subdirectory(lower)

seacoral_add_plugin(luncov SOURCES eva.cc frama_c.cc plugin.cc wp.cc
                    USES seacoral::kit absl::strings)
seacoral_embed(plugin_luncov backend.h)
add_dependencies(plugin_luncov luncov_lower)

seacoral_unity(luncov_lower plugin_luncov)
seacoral_unoptimized(luncov_lower plugin_luncov)
