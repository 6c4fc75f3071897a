seacoral_test(support SOURCES process_test.cc)
seacoral_scenarios(support includes.py Includes)
