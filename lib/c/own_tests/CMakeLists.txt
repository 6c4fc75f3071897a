seacoral_stage(own_tests USES seacoral_seeds)
seacoral_embed(seacoral_own_tests own_backend.h runtime/tables.h suite_files/both.mk suite_files/own_tests.mk
               suite_files/steps.sh)

seacoral_runtime(own_runtime runtime/capture.c runtime/main.c)
add_dependencies(seacoral_own_tests seacoral_own_runtime)
