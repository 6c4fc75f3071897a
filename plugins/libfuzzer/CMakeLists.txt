cmake_minimum_required(VERSION 3.25)
project(libfuzzer LANGUAGES C CXX)

find_package(seacoral REQUIRED)
seacoral_plugin_defaults()

seacoral_add_plugin(libfuzzer SOURCES plugin.cc USES seacoral::kit)
seacoral_embed(plugin_libfuzzer target/feedback_hooks.h)
seacoral_add_target(libfuzzer SOURCES target/driver.c target/feedback.c target/own_heap.c
                    ENTRIES LLVMFuzzer* __wrap_* _Znw? _ZdlPv)

seacoral_unoptimized(plugin_libfuzzer)
