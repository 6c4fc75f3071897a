add_library(symex_code STATIC atomics.cc build.cc ctype_tables.cc expand.cc flow.cc function.cc
            long_doubles.cc module.cc reach.cc)
target_link_libraries(symex_code
  PUBLIC symex_solver seacoral_plugin_api seacoral_boost absl::flat_hash_map
  PRIVATE plugins_common plugins_ir seacoral_llvm)
seacoral_embed(symex_code backend.h)
