cmake_minimum_required(VERSION 3.25)
project(symex LANGUAGES C CXX)

find_package(seacoral REQUIRED COMPONENTS llvm)
find_package(Threads REQUIRED)
find_path(SEACORAL_BOOST_INCLUDE_DIR boost/preprocessor.hpp REQUIRED)
find_path(SEACORAL_Z3_INCLUDE_DIR z3++.h REQUIRED)
find_library(SEACORAL_Z3_LIBRARY z3 REQUIRED)
seacoral_plugin_defaults()

add_subdirectory(numeric_solver)
add_subdirectory(solver)
add_subdirectory(libc)
add_subdirectory(code)
add_subdirectory(induction)
add_subdirectory(engine)

seacoral_add_plugin(symex SOURCES plugin.cc USES symex_engine Threads::Threads)
add_dependencies(plugin_symex symex_libc)

seacoral_unity(numeric_solver symex_code symex_engine symex_induction symex_solver)
