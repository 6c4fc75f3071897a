#include "lib/engine/worker/discovery.h"

#include <cstdlib>
#include <map>
#include <memory>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/text_format.h"
#include "lib/engine/worker/worker.h"
#include "lib/support/files.h"
#include "seacoral/plugin/abi.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

// A shared object, or a program such as NAME.analyzer or NAME.analyzer.py. What an editor or a
// merge leaves beside a program is none.
bool IsPluginFile(const fs::path& file) {
  const std::string ending = file.extension();
  if (ending == ".so") return true;
  const std::string name = file.filename();
  const bool is_leftover = name.starts_with('.') || name.ends_with('~') || name.ends_with('#') ||
                           ending == ".bak" || ending == ".orig";
  std::error_code error;
  return !is_leftover && fs::is_regular_file(file, error) &&
         (ending == ".analyzer" || file.stem().extension() == ".analyzer");
}

std::vector<fs::path> PluginFiles(std::vector<fs::path> folders) {
  if (const char* path = std::getenv("SEACORAL_PLUGIN_PATH")) {
    for (const absl::string_view folder : absl::StrSplit(path, ':', absl::SkipEmpty())) {
      folders.emplace_back(std::string(folder));
    }
  }
  folders.push_back(PrivateDirectory() / "plugins");

  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    std::error_code error;
    for (const fs::path& file : ListFolder(fs::absolute(folder, error))) {
      if (IsPluginFile(file)) files.push_back(file);
    }
  }
  return files;
}

Option::Type OptionType(uint32_t type) {
  switch (type) {
    case SC_OPTION_BOOL:
      return Option::Type::kBool;
    case SC_OPTION_INTEGER:
      return Option::Type::kInteger;
    case SC_OPTION_NUMBER:
      return Option::Type::kNumber;
    case SC_OPTION_LIST:
      return Option::Type::kList;
    default:
      return Option::Type::kText;
  }
}

Tool Described(const fs::path& file, const wire::Description& description) {
  Tool tool = {
      .name = description.name(),
      .version = description.version(),
      .summary = description.summary(),
      .path = file,
      .unavailable = description.unavailable(),
      .program = description.program(),
      .makes_tests = (description.capabilities() & SC_MAKES_TESTS) != 0,
      .proves = (description.capabilities() & SC_PROVES) != 0,
      .takes_seeds = (description.capabilities() & SC_TAKES_SEEDS) != 0,
      .is_costly = (description.capabilities() & SC_IS_COSTLY) != 0,
      .can_pause = (description.capabilities() & SC_CAN_PAUSE) != 0,
      .technique = description.technique(),
      .strengths = {description.strengths().begin(), description.strengths().end()},
      .languages = {description.languages().begin(), description.languages().end()},
      .file_endings = {description.file_endings().begin(), description.file_endings().end()},
      .language_server = {description.language_server().begin(),
                          description.language_server().end()},
      .state = description.unavailable().empty() ? Tool::State::kReady : Tool::State::kNotInstalled,
      .runs_only_if_named = (description.capabilities() & SC_ONLY_IF_NAMED) != 0};
  if (!description.needed_option().empty())
    tool.needed_key = absl::StrCat(tool.name, ".", description.needed_option());
  for (const wire::Description::Option& option : description.options()) {
    tool.options.push_back({.key = absl::StrCat(tool.name, ".", option.name()),
                            .flags = {absl::StrCat("--", tool.name, "-", option.name())},
                            .type = OptionType(option.type()),
                            .default_value = option.default_value(),
                            .help = option.help(),
                            .inert = option.help().empty()});
  }
  return tool;
}

Tool Broken(const fs::path& file, absl::string_view what) {
  const fs::path stem = file.stem();
  return {.name = stem.extension() == ".analyzer" ? stem.stem() : stem,
          .path = file,
          .unavailable = absl::StrCat("loading ", file.string(), " ", what),
          .state = Tool::State::kNotLoaded};
}

Tool Answer(const fs::path& file, Worker& worker, absl::Duration patience) {
  if (worker.running()) {
    return Broken(file, "hung: it gave no answer in " + absl::FormatDuration(patience));
  }
  const wire::FromWorker message = worker.Take();
  if (message.has_description()) return Described(file, message.description());
  return Broken(file, worker.failure());
}

// The bundled plugins that a short build leaves out, each with the command that builds it.
std::vector<Tool> UnbuiltTools() {
  std::vector<Tool> tools;
  for (const fs::path& file : ListFolder(PrivateDirectory() / "plugins")) {
    wire::Description description;
    if (file.extension() == ".unbuilt" &&
        google::protobuf::TextFormat::ParseFromString(ReadFile(file).value_or(""), &description)) {
      tools.push_back(Described("", description));
    }
  }
  return tools;
}

}  // namespace

std::vector<Tool> DiscoverTools(const std::vector<fs::path>& extra_dirs, absl::Duration patience) {
  const std::vector<fs::path> files = PluginFiles(extra_dirs);
  std::vector<absl::StatusOr<std::unique_ptr<Worker>>> workers;
  std::vector<Worker*> started;
  for (const fs::path& file : files) {
    workers.push_back(Worker::Describe(file));
    if (workers.back().ok()) started.push_back(workers.back()->get());
  }
  Worker::WaitForEnd(started, patience);

  std::map<std::string, Tool> by_name;
  for (size_t i = 0; i < files.size(); ++i) {
    const Tool tool =
        workers[i].ok() ? Answer(files[i], **workers[i], patience)
                        : Broken(files[i], absl::StrCat("failed: ", workers[i].status().message()));
    Tool& kept = by_name.try_emplace(tool.name, tool).first->second;
    if (!kept.unavailable.empty() && tool.unavailable.empty()) kept = tool;
  }
  for (const Tool& tool : UnbuiltTools()) by_name.try_emplace(tool.name, tool);
  std::vector<Tool> tools;
  tools.reserve(by_name.size());
  for (auto& [name, tool] : by_name) tools.push_back(std::move(tool));
  return tools;
}

}  // namespace seacoral
