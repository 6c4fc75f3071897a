seacoral_scenarios(install packages.py Debian Installed Wheel)
seacoral_scenarios(install plugins.py Examples Kit Conformance Bundled)
seacoral_scenarios(install set_up.py SetUp WithoutExtras)
seacoral_scenarios(install scaling.py Shards Dask)
seacoral_scenarios(python python_api.py Calls)
seacoral_scenarios(python counterparts.py Counterparts)
seacoral_scenarios(python programs.py Programs)
seacoral_scenarios(python tests_as_data.py TestsAsData)

# A plugin has half a second to obey a cancel.
set_tests_properties(install.Bundled install.Examples install.Kit PROPERTIES RUN_SERIAL ON)
