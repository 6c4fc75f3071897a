add_library(seacoral_headers INTERFACE)
target_include_directories(seacoral_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                           $<INSTALL_INTERFACE:include>)
seacoral_public(seacoral_headers headers)

# The one copy of the generated code, shared by the core, the worker and C++ plugins.
set(generated)
macro(seacoral_schemas root)
  foreach(schema ${ARGN})
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${schema})
    add_custom_command(
      OUTPUT ${stem}.pb.cc ${stem}.pb.h
      COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} -I ${SEACORAL_ROOT}
              --cpp_out ${CMAKE_CURRENT_BINARY_DIR} ${root}/${schema}.proto
      DEPENDS ${root}/${schema}.proto VERBATIM)
    list(APPEND generated ${stem}.pb.cc)
  endforeach()
endmacro()
seacoral_schemas(${CMAKE_CURRENT_SOURCE_DIR} seacoral/campaign seacoral/c_unit seacoral/language
                 seacoral/report)
seacoral_schemas(${SEACORAL_ROOT} lib/engine/worker/wire lib/engine/store/record)
seacoral_schemas(${SEACORAL_ROOT} lib/results/committed/packed_results lib/c/own_tests/results)
add_library(seacoral_proto SHARED ${generated})
target_include_directories(seacoral_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(seacoral_proto PUBLIC protobuf::libprotobuf)
set_target_properties(seacoral_proto PROPERTIES OUTPUT_NAME seacoral-proto)
seacoral_public(seacoral_proto proto)

# What a plugin that includes seacoral/plugin/analyzer.h links with.
add_library(seacoral_plugin_api INTERFACE)
target_link_libraries(seacoral_plugin_api INTERFACE seacoral_headers seacoral_model seacoral_proto absl::statusor
                      absl::strings absl::time)
target_compile_features(seacoral_plugin_api INTERFACE cxx_std_20)
seacoral_public(seacoral_plugin_api plugin)

# The C headers that users' code and generated code are compiled against at run time.
foreach(header annots.h custom-labels.h plugin/hooks.h plugin/harness.h plugin/draw.h
               plugin/native.h plugin/stubs.h)
  configure_file(seacoral/${header} ${SEACORAL_PRIVATE_DIR}/include/seacoral/${header} COPYONLY)
endforeach()
