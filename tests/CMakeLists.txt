include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

find_package(GTest CONFIG REQUIRED)
find_library(SEACORAL_RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)
include(end_to_end/Cases.cmake)

add_library(seacoral_testing STATIC testing/scratch.cc)
target_link_libraries(seacoral_testing PUBLIC seacoral_support GTest::gmock)
target_compile_definitions(seacoral_testing PUBLIC SEACORAL_SOURCE_DIR="${SEACORAL_ROOT}" SEACORAL_CLANG="${SEACORAL_CLANG}"
                           SEACORAL_BUILD_DIR="${PROJECT_BINARY_DIR}")

# seacoral_test(NAME SOURCES ... [USES ...] [NEEDS TARGET...]): the GoogleTest program NAME_test.
function(seacoral_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;NEEDS")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE seacoral_testing GTest::gmock_main ${arg_USES})
  # Tests spend their time in the library and in child processes; optimizing them only slows builds.
  target_compile_options(${name}_test PRIVATE -O0)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(arg_NEEDS)
    add_dependencies(${name}_test ${arg_NEEDS})
  endif()
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       TEST_PREFIX ${name}. PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

foreach(folder support config engine/campaign engine/store c/program c/unit model c/replay c/criteria
        c/conditions c/builds c/inputs c/targets
        c/export c/grade c/contracts c/own_tests results/committed results/advice results/report api cli
        end_to_end project symex coral numeric_solver afl cbmc klee llm luncov prolog install trust)
  add_subdirectory(${folder})
endforeach()
