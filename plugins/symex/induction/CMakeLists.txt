add_library(symex_induction STATIC
  conjectures.cc encoder.cc formula.cc induction.cc operations.cc outline.cc versions.cc)
target_link_libraries(symex_induction PUBLIC symex_code absl::strings)
