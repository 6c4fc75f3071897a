seacoral_add_plugin(libfuzzer SOURCES plugin.cc USES plugins_run_target)
seacoral_embed(plugin_libfuzzer target/feedback_hooks.h)
seacoral_add_target(libfuzzer SOURCES target/driver.c target/feedback.c target/own_heap.c
                    ENTRIES LLVMFuzzer* __wrap_* _Znw? _ZdlPv)
