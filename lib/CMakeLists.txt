include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

# Each folder uses only those before it, which cmake/CheckIncludes.cmake enforces.
foreach(folder support config model
        engine/language engine/worker engine/store engine/campaign engine/pass
        results/overall results/committed results/advice results/report results/run
        c/target_types c/program c/unit c/runtime c/replay c/grade c/mutants c/export c/contracts c/seeds c/own_tests
        c/test_comp c/project api)
  add_subdirectory(${folder})
endforeach()

seacoral_unoptimized(
  seacoral seacoral-worker seacoral_builder seacoral_campaign seacoral_committed seacoral_config
  seacoral_contracts seacoral_export seacoral_frames seacoral_language seacoral_mutants seacoral_overall
  seacoral_own_tests seacoral_pass seacoral_program seacoral_project seacoral_proto seacoral_report
  seacoral_run seacoral_seeds seacoral_store seacoral_target_types seacoral_test_comp seacoral_unit
  seacoral_worker seacoral_xml)
