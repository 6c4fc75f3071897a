include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

find_package(benchmark CONFIG REQUIRED)

# seacoral_bench(NAME [USES ...]): the Google Benchmark program bench/NAME_bench, from NAME_bench.cc.
# CTest does not run these.
function(seacoral_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  add_executable(${name}_bench ${name}_bench.cc)
  target_link_libraries(${name}_bench PRIVATE benchmark::benchmark ${arg_USES})
  target_compile_definitions(${name}_bench PRIVATE SEACORAL_CLANG="${SEACORAL_CLANG}"
                             SEACORAL_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endfunction()

seacoral_bench(solver USES symex_solver)
seacoral_bench(replay USES seacoral_project)
seacoral_bench(interpreter USES symex_rig)
seacoral_bench(numeric_solver USES numeric_solver)
