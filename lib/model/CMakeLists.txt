# Plugins link it too, so it is installed, and uses only the text helpers of lib/support.
seacoral_stage(model USES seacoral_text seacoral_proto absl::statusor absl::int128 absl::function_ref)
target_compile_features(seacoral_model PUBLIC cxx_std_20)
set_target_properties(seacoral_model PROPERTIES CXX_VISIBILITY_PRESET hidden OUTPUT_NAME seacoral-model)
seacoral_public(seacoral_model model)
