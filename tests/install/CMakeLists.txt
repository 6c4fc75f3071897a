seacoral_scenarios(install packages.py Debian Installed Wheel)
seacoral_scenarios(install plugins.py Examples Conformance Bundled)
seacoral_scenarios(install set_up.py SetUp WithoutExtras)
seacoral_scenarios(install scaling.py Shards Dask)
seacoral_scenarios(python python_api.py Calls)

# A plugin has half a second to obey a cancel.
set_tests_properties(install.Bundled install.Examples PROPERTIES RUN_SERIAL ON)
