seacoral_stage(mutants USES seacoral_grade)
