#ifndef SEACORAL_LIB_CONFIG_SETTINGS_H_
#define SEACORAL_LIB_CONFIG_SETTINGS_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace seacoral {

// A configuration after checking, as the stages read it. Paths are absolute. The defaults are in
// the option table, and docs/configuration.md says what each key means.
struct Settings {
  using Names = std::vector<std::string>;
  using Paths = std::vector<std::filesystem::path>;

  // The folder of the configuration file, else the current one. Results name files from here.
  std::filesystem::path project_dir;

  struct Run {
    std::filesystem::path workdir;
    std::filesystem::path output;
    Names tools;  // Empty: every one available.
    Paths plugin_dirs;
    std::string strategy;
    double time = 0;        // Seconds, as are all times.
    double total_time = 0;  // 0: no limit.
    bool time_is_default = false;
    double test_timeout = 0;
    uint32_t jobs = 1;
    uint64_t seed = 0;
    bool clean_start = false;
    uint32_t shard = 0;  // From 0.
    uint32_t shards = 1;
  } run;

  struct Project {
    Paths files;
    // If not empty, only these of the files are tested. The others are there to be called.
    Paths chosen_files;
    bool lists_all_files = false;  // They are those of the configuration file or of a database.
    std::filesystem::path compile_commands;
    std::string target;      // Empty: that of the database, or else the host.
    Names selection;         // Patterns for the entry points. Empty: every function.
    std::string entrypoint;  // Set if that is one function: NAME or FILE:NAME.
    Names exclude;
    Names criteria;            // As the user spelled them.
    Names functions_to_cover;  // Empty: all that the entry point reaches.
    Paths include_dirs;
    Names defines;
    Names ignored_globals;
    Names external_libs;
    Names assume;
    Names invariants;
    Names stubs;
    bool is_closed = false;
    std::optional<uint32_t> max_calls;
    std::string name;
    std::filesystem::path review_file;
    std::filesystem::path preconditions_file;
    // It runs from its start: no global is an input, no allocation fails, and it may read much.
    bool is_whole_program = false;
  } project;

  struct Pointers {
    // Unset: it grows.
    std::optional<uint32_t> max_array_length;
    std::optional<uint32_t> max_depth;
    std::optional<uint32_t> max_string_length;
    Names arrays;
    Names strings;
    Names size_mappings;
    Names non_null;
    bool empty_blocks = false;
  } pointers;

  struct Fixtures {
    Paths files;
    std::string init;
    std::string oracle;
    bool seek_oracle_failures = false;
  } fixtures;

  struct Rte {
    Names ignore;
    Names trust;
    double time = 0;
  } rte;

  struct BuildTools {
    std::filesystem::path clang;  // Never empty.
    Names preprocessor_flags;     // One word each.
    Names linker_flags;
    Names ignored_flags;
  } build_tools;

  struct Reports {
    bool documents = false;
    std::filesystem::path folder;
    bool lcov = false;
    std::filesystem::path lcov_folder;
    bool lcov_text = false;
  } reports;

  struct TestComp {
    std::filesystem::path property;  // Empty unless the sources are a task.
    std::filesystem::path suite;
  } test_comp;

  bool tries_mutants = false;
  bool split_suite = false;
  std::string format = "plain";
  Paths custom_tests;
  bool check_contracts = false;

  // By plugin and then by option name, defaults included, in the form that Config::Set takes.
  std::map<std::string, std::map<std::string, std::string>> plugin_options;

  // One key of a [function."PATTERN"] table. Later ones win.
  struct Override {
    std::string pattern;
    std::string place;  // "FILE:LINE: "
    std::function<void(Settings&)> apply;
  };
  std::vector<Override> overrides;

  // What a command in the project's folder needs besides seacoral.toml, to read the same project.
  Names arguments;

  // For the user: keys that were accepted and have no effect.
  Names notices;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_CONFIG_SETTINGS_H_
