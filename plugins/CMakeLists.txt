include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

foreach(folder common numeric_solver cbmc coral klee libfuzzer luncov prolog symex)
  add_subdirectory(${folder})
endforeach()

seacoral_unity(cbmc_parts cbmc_vet klee_files luncov_lower numeric_solver plugin_klee plugin_luncov
               plugin_prolog plugins_common plugins_ir symex_code symex_engine symex_solver)
