add_library(numeric_solver STATIC
  # Formulas
  formula.cc libm.cc operation.cc parser.cc
  # Intervals
  domain.cc image.cc libm_image.cc narrower.cc
  # Search
  axis.cc descent.cc newton.cc objective.cc solver.cc swarm.cc)
target_include_directories(numeric_solver PUBLIC ..)
target_link_libraries(numeric_solver
  PUBLIC absl::flat_hash_map absl::function_ref absl::inlined_vector absl::span absl::statusor
  PRIVATE absl::strings)
# Each operation must round by itself, as the formula says.
target_compile_options(numeric_solver PRIVATE -ffp-contract=off)
set_target_properties(numeric_solver PROPERTIES CXX_VISIBILITY_PRESET hidden)
