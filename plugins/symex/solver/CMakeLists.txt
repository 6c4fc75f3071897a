add_library(symex_solver STATIC
  # Terms
  operation.cc range.cc rewrite_arithmetic.cc rewrite_bits.cc rewrite_predicates.cc term.cc
  term_text.cc variable_sets.cc model.cc path.cc
  # The chain
  solver.cc stage.cc independence.cc validator.cc query_cache.cc model_cache.cc guesser.cc repair.cc
  tape.cc float_solver.cc numeric_terms.cc z3_solver.cc z3_terms.cc watchdog.cc)
target_include_directories(symex_solver PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(symex_solver SYSTEM PRIVATE ${SEACORAL_Z3_INCLUDE_DIR})
target_link_libraries(symex_solver
  PUBLIC absl::int128 absl::span absl::time absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
         numeric_solver
  PRIVATE ${SEACORAL_Z3_LIBRARY} Threads::Threads)
set_target_properties(symex_solver PROPERTIES CXX_VISIBILITY_PRESET hidden)
