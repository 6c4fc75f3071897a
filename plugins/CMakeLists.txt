include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

foreach(folder common cbmc coral klee libfuzzer luncov prolog symex)
  add_subdirectory(${folder})
endforeach()
