cmake_minimum_required(VERSION 3.25)
project(prolog LANGUAGES C CXX)

find_package(seacoral REQUIRED)
find_path(SEACORAL_Z3_INCLUDE_DIR z3++.h REQUIRED)
find_library(SEACORAL_Z3_LIBRARY z3 REQUIRED)
seacoral_plugin_defaults()

seacoral_add_plugin(prolog SOURCES explorer.cc plugin.cc smt.cc tracer.cc
                    USES seacoral::kit absl::strings ${SEACORAL_Z3_LIBRARY})
target_include_directories(plugin_prolog SYSTEM PRIVATE ${SEACORAL_Z3_INCLUDE_DIR})

foreach(part arithmetic builtins goals interpreter program replay server smt suite symbolic units)
  configure_file(server/${part}.pl ${SEACORAL_PLUGIN_DIR}/prolog/${part}.pl COPYONLY)
endforeach()
configure_file(server/suite.mk ${SEACORAL_PLUGIN_DIR}/prolog/suite.mk COPYONLY)

seacoral_unity(plugin_prolog)
seacoral_unoptimized(plugin_prolog)
