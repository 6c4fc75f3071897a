#include "lib/config/choices.h"

#include <algorithm>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/config/environment.h"
#include "lib/config/options.h"
#include "lib/config/preconditions_file.h"
#include "lib/config/spelling.h"
#include "lib/config/toml_file.h"
#include "lib/config/words.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

absl::Status Prefixed(const std::string& prefix, const absl::Status& status) {
  return status.ok() ? status : absl::Status(status.code(), absl::StrCat(prefix, status.message()));
}

absl::StatusOr<fs::path> CurrentFolder() {
  std::error_code error;
  fs::path folder = fs::current_path(error);
  if (error) return absl::NotFoundError("cannot find the current folder: " + error.message());
  return folder;
}

absl::StatusOr<Items> Read(const Entry& entry, Option::Type type, Meaning meaning) {
  absl::StatusOr<Items> value = ReadEntry(entry, type, meaning);
  SC_RETURN_IF_ERROR(Prefixed(absl::StrCat(entry.place, entry.key, ": "), value.status()));
  return value;
}

// An inert key takes any value, since we cannot know which ones its files hold.
absl::StatusOr<Items> Read(const Entry& entry, const Option& option) {
  if (option.inert) return entry.items;
  return Read(entry, option.type, Meaning::kPlain);
}

absl::StatusOr<Items> Read(const Entry& entry, const Declaration& declaration) {
  if (declaration.inert) return entry.items;
  SC_ASSIGN_OR_RETURN(Items value, Read(entry, declaration.type, declaration.meaning));
  for (const std::string& item : value) {
    if (const char* expected = declaration.check != nullptr ? declaration.check(item) : nullptr) {
      return absl::InvalidArgumentError(
          absl::StrCat(entry.place, entry.key, ": expected ", expected, ", not ", Quoted(item)));
    }
  }
  return value;
}

Items DefaultValue(Option::Type type, const std::string& text) {
  if (type == Option::Type::kList) return SplitList(text);
  return text.empty() ? Items{} : Items{text};
}

bool IsCoreSection(const std::string& name) {
  return name == kFunctionSection ||
         std::ranges::any_of(Declarations(), [&](const Declaration& declaration) {
           return SectionOf(declaration.key) == name;
         });
}

std::string InertNotice(const Entry& entry, const std::string& why) {
  return absl::StrCat(entry.place, entry.key, " has no effect.", why.empty() ? "" : " ", why);
}

}  // namespace

absl::Status Choices::Load(const fs::path& file) {
  SC_ASSIGN_OR_RETURN(const fs::path current, CurrentFolder());
  std::error_code error;  // Reading the file reports a folder that is not there.
  const fs::path folder = fs::canonical((current / file).parent_path(), error);
  SC_ASSIGN_OR_RETURN(const std::vector<Section> sections, ReadTomlFile(file, folder));
  Choices next = *this;
  next.project_dir_ = folder;
  next.file_name_ = file.filename();
  // The core's keys go first, since run.plugin-dirs decides which others there are.
  for (const bool core : {true, false}) {
    for (const Section& section : sections) {
      if (IsCoreSection(section.name) == core) SC_RETURN_IF_ERROR(next.PutSection(section));
    }
  }
  if (const auto files = next.entries_.find("project.files");
      files != next.entries_.end() && !files->second.place.empty()) {
    const Items names = next.GetList("project.files");
    next.loaded_files_.assign(names.begin(), names.end());
  }
  *this = std::move(next);
  return absl::OkStatus();
}

absl::Status Choices::Set(const std::string& key, const std::string& text) {
  return PutFromCall(key, Entry::Form::kFlag, {text});
}

absl::Status Choices::SetList(const std::string& key, const Items& items) {
  return PutFromCall(key, Entry::Form::kList, items);
}

absl::Status Choices::PutFromCall(const std::string& key, Entry::Form form, const Items& items) {
  SC_ASSIGN_OR_RETURN(const fs::path base, CurrentFolder());
  Entry entry = {.key = key, .form = form, .items = items, .base = base};
  const std::string rest = NameOf(key);
  if (const size_t dot = rest.rfind('.');
      SectionOf(key) == kFunctionSection && dot != std::string::npos) {
    entry.function = rest.substr(0, dot);
    entry.key = rest.substr(dot + 1);
  }
  return PutSection({.name = SectionOf(key), .entries = {entry}});
}

absl::Status Choices::PutOverride(Entry entry) {
  if (entry.function.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(entry.place, entry.key, ": expected a table such as [function.\"parse_*\"]"));
  }
  const absl::StatusOr<const Declaration*> declaration = FindOverridable(entry.key);
  SC_RETURN_IF_ERROR(
      Prefixed(absl::StrCat(entry.place, "function.", TomlString(entry.function), ": "),
               declaration.status()));
  entry.key = (*declaration)->key;
  SC_ASSIGN_OR_RETURN(entry.items, Read(entry, **declaration));
  overrides_.push_back(std::move(entry));
  return absl::OkStatus();
}

absl::Status Choices::PutSection(const Section& section) {
  if (section.name == kFunctionSection) {
    for (const Entry& entry : section.entries) SC_RETURN_IF_ERROR(PutOverride(entry));
    return absl::OkStatus();
  }
  if (section.name.empty() || IsCoreSection(section.name) ||
      IsKnownSection(section.name, Options())) {
    for (const Entry& entry : section.entries) SC_RETURN_IF_ERROR(Put(entry));
    return absl::OkStatus();
  }
  Items names;
  for (const Entry& entry : section.entries) names.push_back(NameOf(entry.key));
  if (std::ranges::count(Tools(), section.name, &Tool::name) == 0) {
    SC_RETURN_IF_ERROR(
        Prefixed(section.place, CheckForeignSection(section.name, names, Options())));
  }
  for (const Entry& entry : section.entries) entries_[entry.key] = entry;
  return absl::OkStatus();
}

absl::Status Choices::Put(const Entry& entry) {
  if (const Declaration* declaration = FindDeclaration(entry.key)) {
    SC_RETURN_IF_ERROR(Read(entry, *declaration).status());
  } else if (const Option* option = FindPluginOption(entry.key)) {
    SC_RETURN_IF_ERROR(Read(entry, *option).status());
  } else {
    return Prefixed(entry.place, UnknownKey(entry.key, Options()));
  }
  entries_[entry.key] = entry;
  return absl::OkStatus();
}

Items Choices::GetList(const std::string& key) const {
  const auto given = entries_.find(key);
  if (const Declaration* declaration = FindDeclaration(key)) {
    if (given == entries_.end()) return DefaultValue(declaration->type, declaration->default_value);
    return Read(given->second, *declaration).value_or(Items{});
  }
  if (const Option* option = FindPluginOption(key)) {
    if (given == entries_.end()) return DefaultValue(option->type, option->default_value);
    return Read(given->second, *option).value_or(Items{});
  }
  return {};
}

std::string Choices::Get(const std::string& key) const {
  const Declaration* declaration = FindDeclaration(key);
  const bool words = declaration != nullptr && declaration->meaning == Meaning::kCompilerFlags;
  return words ? JoinWords(GetList(key)) : absl::StrJoin(GetList(key), ",");
}

const std::vector<Tool>& Choices::Tools() const {
  const Items folders = GetList("run.plugin-dirs");
  const Settings::Paths plugin_dirs(folders.begin(), folders.end());
  if (discovery_ == nullptr || discovery_->plugin_dirs != plugin_dirs) {
    discovery_ = std::make_shared<Discovery>(Discovery{plugin_dirs, find_tools_(plugin_dirs)});
  }
  return discovery_->tools;
}

std::vector<Option> Choices::Options() const {
  std::vector<Option> options;
  for (const Declaration& declaration : Declarations()) options.push_back(ToOption(declaration));
  for (const Tool& tool : Tools()) {
    options.insert(options.end(), tool.options.begin(), tool.options.end());
  }
  return options;
}

const Option* Choices::FindPluginOption(const std::string& key) const {
  for (const Tool& tool : Tools()) {
    const auto option = std::ranges::find(tool.options, key, &Option::key);
    if (option != tool.options.end()) return &*option;
  }
  return nullptr;
}

std::string Choices::Origin(const std::string& key) const {
  const auto given = entries_.find(key);
  return absl::StrCat(given == entries_.end() ? "" : given->second.place, key, ": ");
}

absl::StatusOr<Settings> Choices::Resolve() const {
  Settings settings;
  SC_RETURN_IF_ERROR(ResolveCore(settings));
  SC_RETURN_IF_ERROR(ResolvePlugins(settings));
  SC_RETURN_IF_ERROR(
      FitToEnvironment([this](const std::string& key) { return Origin(key); }, settings));
  SC_RETURN_IF_ERROR(LoadPreconditions(settings));
  return settings;
}

absl::Status Choices::ResolveCore(Settings& settings) const {
  settings.project_dir = project_dir_;
  if (project_dir_.empty()) {
    SC_ASSIGN_OR_RETURN(settings.project_dir, CurrentFolder());
  }
  settings.run.jobs = CountCores();
  for (const Declaration& declaration : Declarations()) {
    if (declaration.land != nullptr) declaration.land(GetList(declaration.key), settings);
  }
  if (std::ranges::count(settings.run.tools, "*") > 0) settings.run.tools.clear();
  ChooseFiles(settings.project);
  settings.arguments = Arguments(settings.project_dir);
  settings.run.time_is_default = !IsSet("run.time");
  const Settings::Names& selection = settings.project.selection;
  if (selection.size() == 1 && NamesOneFunction(selection[0])) {
    settings.project.entrypoint = selection[0];
  }
  for (const Entry& entry : overrides_) {
    const auto land = FindDeclaration(entry.key)->land;
    if (land == nullptr) continue;
    settings.overrides.push_back(
        {entry.function, entry.place,
         [land, items = entry.items](Settings& own) { land(items, own); }});
  }
  if (settings.project.criteria.empty()) {
    return absl::InvalidArgumentError(Origin("project.criterion") + "the list is empty");
  }
  for (const auto& [key, entry] : entries_) {
    const Declaration* declaration = FindDeclaration(key);
    if (declaration != nullptr && declaration->inert) {
      settings.notices.push_back(InertNotice(entry, declaration->help));
    }
  }
  return absl::OkStatus();
}

// To name some of a project's files chooses what is tested. Were the rest left out, their functions
// would turn into stubs, and tests of unchanged code would get other results.
void Choices::ChooseFiles(Settings::Project& project) const {
  const auto is_loaded = [&](const fs::path& file) {
    return std::ranges::count(loaded_files_, file) > 0;
  };
  project.lists_all_files =
      !project.compile_commands.empty() || std::ranges::any_of(project.files, is_loaded);
  if (!project.lists_all_files || project.files == loaded_files_) return;
  project.chosen_files = std::exchange(project.files, loaded_files_);
  std::erase_if(project.files, [](const fs::path& file) {
    std::error_code error;
    return !fs::exists(file, error);
  });
  std::ranges::remove_copy_if(project.chosen_files, std::back_inserter(project.files), is_loaded);
}

absl::Status Choices::ResolvePlugins(Settings& settings) const {
  const std::vector<Option> options = Options();
  std::set<std::string> absent;
  for (const auto& [key, entry] : entries_) {
    if (FindDeclaration(key) != nullptr) continue;
    const std::string section = SectionOf(key);
    if (const Option* option = FindPluginOption(key)) {
      SC_RETURN_IF_ERROR(Read(entry, *option).status());
      if (option->inert) settings.notices.push_back(InertNotice(entry, option->help));
    } else if (IsKnownSection(section, options)) {
      return Prefixed(entry.place, UnknownKey(key, options));
    } else if (absent.insert(section).second) {
      const bool found = std::ranges::count(Tools(), section, &Tool::name) > 0;
      settings.notices.push_back(
          absl::StrCat(entry.place, "the options of ", Quoted(section), " have no effect. ",
                       found ? "That plugin declares none." : "No such plugin is installed."));
    }
  }
  for (const Tool& tool : Tools()) {
    for (const Option& option : tool.options) {
      if (!option.inert) settings.plugin_options[tool.name][NameOf(option.key)] = Get(option.key);
    }
  }
  return absl::OkStatus();
}

}  // namespace seacoral
