# cmake -DROOT=... -P CheckIncludes.cmake: fails if a file includes from a folder that it may not use.

cmake_minimum_required(VERSION 3.25)

# A folder may include itself and those before it.
set(order
  support config model
  engine/language engine/worker engine/store engine/campaign engine/pass
  results/overall results/committed results/advice results/report results/run
  c/target_types c/program c/unit c/runtime c/replay c/grade c/mutants c/export c/contracts
  c/seeds c/own_tests c/test_comp c/project api)

# Sets `rank` to the place of the path's folder in the order, or to -1.
function(find_rank path)
  string(REGEX MATCH "^lib/((engine|results|c)/[^/]+|[^/]+)/" folder ${path})
  list(FIND order "${CMAKE_MATCH_1}" index)
  set(rank ${index} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/lib/* ${ROOT}/include/* ${ROOT}/plugins/*
     ${ROOT}/bindings/* ${ROOT}/examples/cli/*)
list(FILTER files INCLUDE REGEX "\\.(c|cc|h)$")
foreach(file IN LISTS files)
  find_rank(${file})
  set(own_rank ${rank})
  if(file MATCHES "^lib/" AND rank EQUAL -1)
    message(SEND_ERROR "${file} is in no folder that cmake/CheckIncludes.cmake lists")
  endif()
  string(REGEX MATCH "^plugins/([^/]+)/" folder ${file})
  set(plugin "${CMAKE_MATCH_1}")
  file(STRINGS ${ROOT}/${file} lines REGEX "^ *# *include *[\"<]")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^[^\"<]*.([^\">]*).*" "\\1" included "${line}")
    if(included MATCHES "^\\.\\./")
      cmake_path(SET included NORMALIZE ${file}/../${included})
    endif()
    string(REGEX MATCH "^(plugins/)?([^/]+)/" folder ${included})
    set(top "${CMAKE_MATCH_2}")
    find_rank(${included})
    if(included MATCHES "^seacoral/model/" AND file MATCHES "^lib/")
      find_rank(lib/model/)
    endif()
    if(rank GREATER own_rank)
      message(SEND_ERROR "${file} may not include ${included}; see docs/architecture.md")
    elseif(top AND IS_DIRECTORY ${ROOT}/plugins/${top} AND NOT top STREQUAL plugin)
      message(SEND_ERROR "${file} may not include ${included}, which belongs to another plugin")
    endif()
  endforeach()
endforeach()
