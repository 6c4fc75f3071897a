seacoral_test(cli SOURCES command_test.cc USES seacoral NEEDS seacoral_cli)
