seacoral_test(numeric_solver SOURCES interval_test.cc parser_test.cc solver_test.cc USES numeric_solver)
