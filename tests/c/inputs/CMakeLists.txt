seacoral_cases(inputs cases FLAGS --tools libfuzzer,symex --seed 1 --time 60 --rte-time 0.5
               --libfuzzer-runs 200000 --symex-queries 20000 --mutants-enable=false)

seacoral_scenarios(inputs inputs.py Variadics Steps Interrupts Library Streams Seeds)

add_executable(stream_model_test stream_model_test.c)
target_include_directories(stream_model_test SYSTEM PRIVATE ${SEACORAL_PRIVATE_DIR}/suite)
add_test(NAME inputs.stream_model COMMAND stream_model_test)
