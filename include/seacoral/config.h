#ifndef SEACORAL_CONFIG_H_
#define SEACORAL_CONFIG_H_

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace seacoral {

// One configuration key, of the core or of a plugin.
struct Option {
  enum class Type : uint8_t { kBool, kInteger, kNumber, kText, kList };

  std::string key;                 // "section.name"
  std::vector<std::string> flags;  // Its command-line spellings, with their dashes.
  Type type = Type::kText;
  std::string default_value;
  std::string help;
  bool inert = false;  // Accepted with a notice, and without effect.

  const char* TypeName() const {
    return std::array{"boolean", "integer", "number", "text", "list"}[static_cast<size_t>(type)];
  }
};

// An analyzer plugin that was found on disk.
struct Tool {
  enum class State : uint8_t {
    kReady,
    kNotInstalled,  // It, or a program that it needs, is not on this machine.
    kNotLoaded,     // Its file crashed, hung or was refused as it was loaded.
    kOff,           // Its `needed_key` is not set.
  };

  std::string name;
  std::string version;
  std::string summary;
  std::filesystem::path path;
  std::string unavailable;  // Empty if it can run; else why not, and how to get it.
  std::string program;      // The outside program that it drives, if any, with its version.
  bool makes_tests = false;
  bool proves = false;
  bool takes_seeds = false;
  bool is_costly = false;  // Unless it is named, it starts only when the others stall.
  std::vector<Option> options;
  bool can_pause = false;
  std::string technique;  // These are as in plugin/abi.h.
  std::vector<std::string> strengths;
  std::vector<std::string> languages;
  std::vector<std::string> file_endings;
  std::vector<std::string> language_server;
  State state = State::kReady;  // Of any other, `unavailable` says more.
  bool runs_only_if_named = false;
  std::string needed_key;
};

// What to test and how. Starts from the defaults; the last value given for a key wins.
// A call that fails names the key, and changes nothing. Copyable; not thread-safe.
class Config {
 public:
  Config();
  Config(const Config& other);
  Config& operator=(const Config& other);
  ~Config();

  // Reads a seacoral.toml. Its paths are relative to it, and its folder is the project's folder.
  absl::Status Load(const std::filesystem::path& file);

  // Sets one key, such as "project.entrypoint", from text as a flag would give it: lists are
  // comma-separated, and paths are relative to the current folder.
  absl::Status Set(const std::string& key, const std::string& value);

  // Sets a list from items that may hold commas.
  absl::Status SetList(const std::string& key, const std::vector<std::string>& items);

  // A key's value in the form that Set takes; empty for an unknown key.
  std::string Get(const std::string& key) const;
  std::vector<std::string> GetList(const std::string& key) const;

  // The plugins in the bundled folder, in $SEACORAL_PLUGIN_PATH and in run.plugin-dirs. The first
  // call asks each about itself, in a process of its own.
  std::vector<Tool> Tools() const;

  // Every key, those of the plugins included.
  std::vector<Option> Options() const;

  // The option that a command-line flag sets. What looks like `--NAME-KEY` of a plugin that is not
  // installed gives an inert option. Else the error suggests the nearest flag, or one of the
  // host's.
  absl::StatusOr<Option> FindFlag(const std::string& flag,
                                  const std::vector<std::string>& host_flags = {}) const;

  // The text of a seacoral.toml to be saved in `folder`: every key that has an effect, under its
  // help, and commented out unless it was set.
  std::string ToToml(const std::filesystem::path& folder) const;

 private:
  friend class Campaign;
  class Impl;
  std::unique_ptr<Impl> impl_;
};

inline constexpr char kConfigFileName[] = "seacoral.toml";

// The nearest seacoral.toml in `folder` or above it, such as "../../seacoral.toml" from the current
// folder. Empty if there is none.
std::filesystem::path FindConfigFile(const std::filesystem::path& folder = {});

// The options as a page of Markdown.
std::string ConfigurationPage(const std::vector<Option>& options);

// The library's version, such as "0.1.0".
std::string Version();

}  // namespace seacoral

#endif  // SEACORAL_CONFIG_H_
