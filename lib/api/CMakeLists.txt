add_library(seacoral SHARED
  acceptance.cc c_project.cc c_subject.cc campaign.cc config.cc languages.cc moves.cc
  other_suites.cc output_folder.cc pass.cc project.cc report.cc reports.cc served_project.cc
  suite_folder.cc test_data.cc totals.cc unit_benches.cc work_folder.cc)
target_link_libraries(seacoral
  PUBLIC seacoral_headers absl::statusor
  PRIVATE seacoral_campaign seacoral_config seacoral_contracts seacoral_export seacoral_lifecycle
          seacoral_own_tests seacoral_program seacoral_replay seacoral_report seacoral_sha256
          seacoral_language seacoral_store seacoral_test_comp)
seacoral_embed(seacoral output_folder.gitattributes output_folder.gitignore work_folder.gitignore)
target_compile_features(seacoral PUBLIC cxx_std_20)
seacoral_public(seacoral seacoral)
seacoral_exports(seacoral exports.map)
