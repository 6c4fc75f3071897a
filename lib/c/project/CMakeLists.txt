seacoral_stage(project USES seacoral_language seacoral_mutants seacoral_export seacoral_contracts
                            seacoral_own_tests seacoral_test_comp)
