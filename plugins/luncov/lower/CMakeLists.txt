add_executable(luncov_lower address.cc calls.cc cells.cc context.cc expressions.cc flatten.cc
               late_assume.cc load.cc main.cc marks.cc scalarize.cc signs.cc tables.cc undefined.cc
               writer.cc)
target_link_libraries(luncov_lower PRIVATE seacoral::kit seacoral::kit_ir seacoral::llvm absl::str_format
                      absl::strings)
seacoral_embed(luncov_lower prelude.h)
set_target_properties(luncov_lower PROPERTIES OUTPUT_NAME lower
                      RUNTIME_OUTPUT_DIRECTORY ${SEACORAL_PLUGIN_DIR}/luncov)
