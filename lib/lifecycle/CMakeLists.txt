seacoral_stage(lifecycle SOURCES call_settings.cc comparison.cc conclusions.cc keeper.cc parcel.cc
                                 reviews.cc source_index.cc stems.cc table_file.cc test_file.cc
               USES seacoral_campaign seacoral_config)
target_link_libraries(seacoral_lifecycle PRIVATE tomlplusplus::tomlplusplus)
