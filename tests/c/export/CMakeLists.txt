seacoral_test(export SOURCES phrases_test.cc USES seacoral_export)
seacoral_scenarios(export formats.py Plain Bare Cmocka Gtest Unity TestComp)
seacoral_scenarios(unchanged_code unchanged_code.py OpenValues NewWrites Tables Containment)
seacoral_scenarios(changed_code changed_code.py Mistakes Mutants)
