#ifndef SEACORAL_LIB_CONFIG_CHOICES_H_
#define SEACORAL_LIB_CONFIG_CHOICES_H_

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/entry.h"
#include "lib/config/settings.h"
#include "seacoral/config.h"

namespace seacoral {

// What the user chose, from files and calls. A call that fails changes nothing.
class Choices {
 public:
  using ToolFinder = std::function<std::vector<Tool>(const Settings::Paths& plugin_dirs)>;

  explicit Choices(ToolFinder find_tools) : find_tools_(std::move(find_tools)) {}

  absl::Status Load(const std::filesystem::path& file);
  absl::Status Set(const std::string& key, const std::string& text);
  absl::Status SetList(const std::string& key, const Items& items);

  // The value given, else the default.
  Items GetList(const std::string& key) const;
  std::string Get(const std::string& key) const;
  bool IsSet(const std::string& key) const { return entries_.contains(key); }

  // The keys of [function."PATTERN"] tables in order, each under its full name, with its value.
  const std::vector<Entry>& overrides() const { return overrides_; }

  // Discovered once, and again only after run.plugin-dirs changes, which ends the reference.
  const std::vector<Tool>& Tools() const;
  std::vector<Option> Options() const;

  // Checks the keys against each other and against the disk.
  absl::StatusOr<Settings> Resolve() const;

 private:
  struct Discovery {
    Settings::Paths plugin_dirs;
    std::vector<Tool> tools;
  };

  absl::Status Put(const Entry& entry);
  absl::Status PutFromCall(const std::string& key, Entry::Form form, const Items& items);
  absl::Status PutOverride(Entry entry);
  absl::Status PutSection(const Section& section);
  const Option* FindPluginOption(const std::string& key) const;
  absl::Status ResolveCore(Settings& settings) const;
  Settings::Names Arguments(const std::filesystem::path& project_dir) const;
  void ChooseFiles(Settings::Project& project) const;
  absl::Status ResolvePlugins(Settings& settings) const;
  std::string Origin(const std::string& key) const;

  ToolFinder find_tools_;
  std::filesystem::path project_dir_;  // Empty until a file is loaded.
  std::string file_name_ = kConfigFileName;
  // Kept as given, since what a plugin's key means depends on the final run.plugin-dirs.
  std::map<std::string, Entry> entries_;
  std::vector<Entry> overrides_;
  Settings::Paths loaded_files_;  // The sources of the configuration file, whatever was set since.
  mutable std::shared_ptr<const Discovery> discovery_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_CONFIG_CHOICES_H_
