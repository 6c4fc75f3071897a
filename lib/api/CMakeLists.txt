add_subdirectory(worker)

add_library(seacoral SHARED campaign.cc config.cc conformance/conformance.cc
  # The linker keeps the first copy of a template's code, so the optimized ones come first.
  $<TARGET_OBJECTS:seacoral_model> $<TARGET_OBJECTS:seacoral_text> $<TARGET_OBJECTS:seacoral_replay>
  $<TARGET_OBJECTS:seacoral_grade>
  # Some public functions are defined in these folders, so all their objects go in.
  $<TARGET_OBJECTS:seacoral_config> $<TARGET_OBJECTS:seacoral_overall> $<TARGET_OBJECTS:seacoral_report>)
target_link_libraries(seacoral PUBLIC seacoral_headers absl::statusor PRIVATE seacoral_run seacoral_project)
seacoral_embed(seacoral conformance/sample.c conformance/c_tests.toml conformance/sample.pl
               conformance/prolog_tests.toml)
target_compile_features(seacoral PUBLIC cxx_std_20)
seacoral_public(seacoral seacoral)
seacoral_exports(seacoral exports.map)
seacoral_unity(seacoral)
