seacoral_stage(report
  SOURCES cobertura.cc html.cc junit.cc lcov.cc line_coverage.cc merged.cc report_json.cc
          report_reader.cc repository.cc sarif.cc trace.cc
  USES seacoral_lifecycle)
target_link_libraries(seacoral_report PRIVATE seacoral_llvm seacoral_xml)
set_source_files_properties(line_coverage.cc PROPERTIES
                            COMPILE_DEFINITIONS SEACORAL_PROFDATA="${SEACORAL_PROFDATA}")
seacoral_embed(seacoral_report page/index.html page/report.css page/model.js page/source.js
               page/plot.js page/views.js)
