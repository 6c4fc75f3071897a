seacoral_stage(config USES seacoral_support)
target_link_libraries(seacoral_config PRIVATE tomlplusplus::tomlplusplus)
target_compile_definitions(seacoral_config PUBLIC SEACORAL_VERSION="${SEACORAL_VERSION}")
seacoral_embed(seacoral_config configuration.md.in)
