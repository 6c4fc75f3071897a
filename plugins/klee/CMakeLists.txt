cmake_minimum_required(VERSION 3.25)
project(klee LANGUAGES C CXX)

find_package(seacoral REQUIRED)
seacoral_plugin_defaults()

# Needs no KLEE to build. The C in target/ is compiled when it runs, by the Clang that KLEE can read.
add_library(klee_files STATIC ktest.cc output_folder.cc)
target_include_directories(klee_files PUBLIC ..)
target_link_libraries(klee_files PUBLIC absl::strings)

seacoral_add_plugin(klee SOURCES bitcode.cc exchange.cc options.cc plugin.cc seeds.cc session.cc
                    USES klee_files seacoral::kit)
set(target target/allocation.c target/inputs.c target/labels.c target/library.c target/shapes.c)
seacoral_embed(plugin_klee ${target} target/backend.h target/layout.h target/target.h)

# Only so that the compiler and the linter see it.
add_library(klee_target OBJECT ${target})
target_link_libraries(klee_target PRIVATE seacoral::headers)
target_compile_options(klee_target PRIVATE -O0 -fno-builtin)

seacoral_unity(klee_files plugin_klee)
seacoral_unoptimized(plugin_klee)
