seacoral_scenarios(afl scenarios.py Fuzzer)
