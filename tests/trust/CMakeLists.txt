# Short runs of the campaigns that docs/trust.md describes.
set(campaign ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/soundness/campaign.py
    --seacoral $<TARGET_FILE:seacoral_cli> --time 10 --jobs 1)
add_test(NAME trust.Soundness COMMAND ${campaign} --families code --first 6 --programs 3 --runs 20000)
add_test(NAME trust.SoundnessOfBuilds COMMAND ${campaign} --families builds --programs 6)
add_test(NAME trust.SoundnessOfLoops
         COMMAND ${campaign} --families loops --programs 3 --provers symex --runs 300 --time 3)
set_tests_properties(trust.Soundness trust.SoundnessOfBuilds trust.SoundnessOfLoops
                     PROPERTIES TIMEOUT 600)
if(SEACORAL_HAS_32_BITS)
  add_test(NAME trust.SoundnessOnTargets
           COMMAND ${campaign} --families targets --programs 4 --runs 20000)
endif()

seacoral_scenarios(trust faults.py Kills Store Disk)
seacoral_scenarios(trust unruly.py Unruly)
# Each function has two seconds to run into its time limit, which a busy machine does not leave.
set_tests_properties(trust.Unruly PROPERTIES RUN_SERIAL ON)
seacoral_scenarios(trust ordinary_files.py OrdinaryFiles)
seacoral_scenarios(trust limits.py Limits)
seacoral_scenarios(trust kernels/kernels.py Kernels)

# The library gives it coverage to follow only in the build of `make fuzz`.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(plugins ${SEACORAL_ROOT}/plugins)
  add_executable(parsers_fuzzer parsers/fuzzer.cc ${plugins}/cbmc/output.cc ${plugins}/klee/ktest.cc
                 ${plugins}/symex/numeric_solver/parser.cc ${plugins}/symex/numeric_solver/formula.cc
                 ${plugins}/symex/numeric_solver/libm.cc ${plugins}/symex/numeric_solver/operation.cc)
  target_link_libraries(parsers_fuzzer PRIVATE seacoral_testing seacoral_unit_fixture seacoral_campaign
                        seacoral_config seacoral_contracts seacoral_export seacoral_committed
                        seacoral_report seacoral_test_comp numeric_solver)
  target_include_directories(parsers_fuzzer PRIVATE ${plugins})
  target_compile_options(parsers_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(parsers_fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(parsers_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME trust.Parsers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/parsers/run.sh
           $<TARGET_FILE:parsers_fuzzer> -seed=1 -runs=30000)
endif()
