# Plugins for these tests and the API's, in folders under tests/plugins of the build.
add_custom_target(test_plugins)
function(test_plugin name source folder)
  seacoral_add_plugin(${name} SOURCES plugins/${source}
                      DIRECTORY ${PROJECT_BINARY_DIR}/tests/plugins/${folder})
  target_compile_definitions(plugin_${name} PRIVATE PLUGIN_NAME="${name}" ${ARGN})
  add_dependencies(test_plugins plugin_${name})
endfunction()

test_plugin(maker scripted.c scripted "CAPABILITIES=(SC_MAKES_TESTS|SC_TAKES_SEEDS)")
test_plugin(solver scripted.c scripted "CAPABILITIES=(SC_MAKES_TESTS|SC_TAKES_SEEDS|SC_PROVES)")
test_plugin(prover scripted.c scripted "CAPABILITIES=SC_PROVES")
test_plugin(heavy scripted.c costly "CAPABILITIES=(SC_PROVES|SC_IS_COSTLY)")
test_plugin(sleeper scripted.c pausing "CAPABILITIES=(SC_MAKES_TESTS|SC_CAN_PAUSE)")
test_plugin(wrong-abi unloadable.c wrong-abi)
test_plugin(load-hang unloadable.c load-hang)
test_plugin(load-crash unloadable.c unloadable)
test_plugin(bad-name unloadable.c unloadable)
test_plugin(needy unloadable.c unloadable)
test_plugin(no-symbol unloadable.c unloadable seacoral_plugin=another_symbol)

test_plugin(wrapped wrapped.cc wrapped)
target_link_libraries(plugin_wrapped PRIVATE seacoral_plugin_api)

seacoral_test(campaign SOURCES budget_test.cc parts_test.cc search_test.cc turns_test.cc
              USES seacoral_campaign seacoral_store ${SEACORAL_RAPIDCHECK} NEEDS test_plugins)
seacoral_scenarios(campaign provers.py Provers NoCleanCall)
