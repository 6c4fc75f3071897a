include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

# Each folder uses only those before it, which cmake/CheckIncludes.cmake enforces.
foreach(folder support config model
        engine/language engine/worker engine/store engine/campaign engine/pass
        results/overall results/committed results/report results/run
        c/target_types c/program c/unit c/runtime c/replay c/grade c/mutants c/export c/contracts c/seeds c/own_tests
        c/test_comp c/project api)
  add_subdirectory(${folder})
endforeach()
