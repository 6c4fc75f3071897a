seacoral_stage(unit
  SOURCES bits.cc build.cc c_text.cc c_unit.cc call_graph.cc callees.cc entry_points.cc fillers.cc
          flat.cc harness.cc inferences.cc input_model.cc instance.cc labels.cc libraries.cc
          library_calls.cc model_types.cc planned_calls.cc pointer_flow.cc pointer_rules.cc reach.cc
          set_up.cc shapes.cc slot_table.cc sources.cc step_catalog.cc stub_text.cc stubs.cc
          interference.cc proof_limits.cc same_inputs.cc unseen_code.cc
  USES seacoral_program seacoral_support seacoral_proto absl::int128 Threads::Threads)
add_dependencies(seacoral_unit seacoral_native seacoral_marks_first seacoral_marks_last)
