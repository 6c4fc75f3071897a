seacoral_test(report SOURCES report_json_test.cc text_test.cc USES seacoral_report)
seacoral_scenarios(report documents.py Browser Formats Lcov)
seacoral_scenarios(report specifications.py Sarif Xml)
seacoral_scenarios(report large_project.py LargeProject CancelledRun)
