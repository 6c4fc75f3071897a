add_library(symex_code STATIC atomics.cc build.cc ctype_tables.cc expand.cc flow.cc function.cc
            long_doubles.cc module.cc reach.cc)
target_link_libraries(symex_code
  PUBLIC symex_solver seacoral::kit absl::flat_hash_map
  PRIVATE seacoral::kit_ir seacoral::llvm)
target_include_directories(symex_code SYSTEM PUBLIC ${SEACORAL_BOOST_INCLUDE_DIR})
seacoral_embed(symex_code backend.h)
