include(${SEACORAL_ROOT}/cmake/Sanitizers.cmake)

add_library(seacoral_c SHARED basics.cc campaign.cc config.cc gates.cc report.cc views.cc)
target_include_directories(seacoral_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:include>)
target_link_libraries(seacoral_c PRIVATE seacoral)
set_target_properties(seacoral_c PROPERTIES OUTPUT_NAME seacoral-c)
seacoral_unity(seacoral_c)
seacoral_unoptimized(seacoral_c)
seacoral_public(seacoral_c c)
seacoral_exports(seacoral_c exports.map)
