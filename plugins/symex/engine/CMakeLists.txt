add_library(symex_engine STATIC
  access.cc binding.cc calls.cc dead_labels.cc exchange.cc explorer.cc faults.cc frontier.cc inputs.cc
  interpreter.cc layout.cc ledger.cc libm.cc library.cc memory.cc merge.cc offset.cc pointers.cc routine.cc run.cc)
target_link_libraries(symex_engine PUBLIC symex_code symex_induction absl::btree absl::inlined_vector absl::strings)
