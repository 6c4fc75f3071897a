seacoral_test(criteria SOURCES behaviour_test.cc labels_test.cc random_code.cc USES seacoral_program)
seacoral_embed(criteria_test awkward.c)
seacoral_cases(criteria cases FLAGS --tools libfuzzer,symex --seed 1 --rte-time 0
               --mutants-enable=false)
