seacoral_test(program SOURCES read_test.cc run_test.cc USES seacoral_program)
