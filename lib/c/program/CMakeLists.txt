# Only the files of ast/ include Clang's headers.
seacoral_stage(program USES seacoral_support seacoral_model)
target_link_libraries(seacoral_program PRIVATE seacoral_clang)
target_compile_definitions(seacoral_program PRIVATE SEACORAL_CLANG="${SEACORAL_CLANG}"
                           SEACORAL_CLANG_RESOURCES="${SEACORAL_CLANG_RESOURCES}")
seacoral_embed(seacoral_program prologue.c.in)
