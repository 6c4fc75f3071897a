seacoral_cases(grades cases FLAGS --tools libfuzzer --seed 1 --libfuzzer-runs 50000 --time 100
               --rte-time 100 --mutants-enable=false)
seacoral_scenarios(grades grades.py Evidence Causes Remedies Invariants)
