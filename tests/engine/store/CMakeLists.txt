seacoral_test(store SOURCES store_test.cc USES seacoral_store)
