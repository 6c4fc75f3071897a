cmake_minimum_required(VERSION 3.25)
project(llm LANGUAGES C)

find_package(seacoral REQUIRED)

configure_file(main.py ${SEACORAL_PLUGIN_DIR}/llm.analyzer.py @ONLY)
foreach(part __init__ chat prompt search)
  configure_file(llm/${part}.py ${SEACORAL_PLUGIN_DIR}/llm/${part}.py COPYONLY)
endforeach()
