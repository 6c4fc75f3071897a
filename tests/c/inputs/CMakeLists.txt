seacoral_cases(inputs cases FLAGS --tools libfuzzer,symex --seed 1 --time 100 --rte-time 100
               --libfuzzer-runs 60000 --symex-queries 2000 --mutants-enable=false)

seacoral_scenarios(inputs inputs.py Variadics Steps Interrupts Library)
