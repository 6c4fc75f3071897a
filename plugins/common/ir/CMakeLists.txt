# What the provers share in reading LLVM IR: where it says more than C and the linker promise.
add_library(plugins_ir STATIC initializers.cc linking.cc loose_floats.cc)
target_include_directories(plugins_ir PUBLIC ../..)
target_link_libraries(plugins_ir PRIVATE seacoral_llvm)
