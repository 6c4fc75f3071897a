seacoral_stage(report USES seacoral_overall seacoral_model)
target_link_libraries(seacoral_report PRIVATE seacoral::llvm seacoral_xml)
seacoral_embed(seacoral_report page/index.html page/report.css page/model.js page/source.js
               page/plot.js page/views.js)
