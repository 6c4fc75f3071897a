seacoral_stage(report USES seacoral_overall seacoral_model)
target_link_libraries(seacoral_report PRIVATE seacoral::llvm seacoral_xml)
file(GLOB page CONFIGURE_DEPENDS page/*)
seacoral_embed(seacoral_report ${page})
