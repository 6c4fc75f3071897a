# Only the files of ast/ include Clang's headers.
seacoral_stage(program
  SOURCES flag_kinds.cc glue.cc program.cc token_text.cc twin.cc
          ast/as_gcc.cc ast/choices.cc ast/open_orders.cc ast/order.cc ast/sections.cc ast/stand_ins.cc
          ast/body.cc ast/decisions.cc ast/declarations.cc ast/guard.cc ast/parse.cc ast/source.cc
          ast/compile_commands.cc ast/digests.cc ast/pointer_uses.cc ast/surroundings.cc
          ast/features.cc ast/size_guard.cc ast/target.cc ast/types.cc
          ast/command_line.cc ast/invocation.cc ast/mismatches.cc ast/refusals.cc ast/views.cc
          ast/target_arithmetic.cc ast/target_integers.cc ast/target_layout.cc
          criteria/branch.cc criteria/cc.cc criteria/custom.cc criteria/dc.cc criteria/labeller.cc
          criteria/registry.cc
          criteria/cacc.cc criteria/formula.cc criteria/gacc.cc criteria/gicc.cc
          criteria/independence.cc criteria/mcc.cc criteria/mcdc.cc criteria/ncc.cc criteria/racc.cc
          criteria/truth_vector.cc
          ast/accesses.cc ast/details.cc ast/flow.cc ast/operations.cc
          criteria/bc.cc criteria/cb.cc criteria/elo.cc criteria/faults.cc criteria/fc.cc
          criteria/fcc.cc criteria/idp.cc criteria/iob.cc criteria/limit.cc criteria/operands.cc
          criteria/probes.cc criteria/rte.cc criteria/slo.cc criteria/stmt.cc criteria/wm.cc
          criteria/entry_hooks.cc
  USES seacoral_support seacoral_proto)
target_link_libraries(seacoral_program PRIVATE seacoral_clang)
target_compile_definitions(seacoral_program PRIVATE SEACORAL_CLANG="${SEACORAL_CLANG}"
                           SEACORAL_CLANG_RESOURCES="${SEACORAL_CLANG_RESOURCES}")
seacoral_embed(seacoral_program prologue.c.in)
