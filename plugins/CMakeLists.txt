include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

foreach(folder common numeric_solver cbmc coral klee libfuzzer luncov prolog symex)
  add_subdirectory(${folder})
endforeach()

seacoral_unity(cbmc_parts cbmc_vet klee_files luncov_lower numeric_solver plugin_klee plugin_luncov
               plugin_prolog plugins_common plugins_ir symex_code symex_engine symex_induction
               symex_solver)
seacoral_unoptimized(cbmc_parts cbmc_vet coral_probe_pass luncov_lower plugin_cbmc plugin_coral plugin_klee
                     plugin_libfuzzer plugin_luncov plugin_prolog plugins_common plugins_ir
                     plugins_run_target)

# `make demo` leaves these out. Until one is built, a description in protobuf's text format stands for it.
set(of_prolog "languages: 'prolog' file_endings: ['.pl', '.pro', '.prolog']")
foreach(name cbmc klee luncov prolog)
  if(NOT of_${name})
    set(of_${name} "languages: 'c'")
  endif()
  file(CONFIGURE OUTPUT ${SEACORAL_PRIVATE_DIR}/plugins/${name}.unbuilt CONTENT
       "name: '${name}' version: '${PROJECT_VERSION}' ${of_${name}}
unavailable: 'not built yet; run `make extras` where you built SeaCoral'\n")
endforeach()
