#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <optional>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace seacoral::cli {

namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

constexpr std::array kCommands = {"generate", "check",   "init",   "config", "labels",
                                  "replay",   "export",  "tools",  "accept", "review",
                                  "merge",    "conform", "update", "assume", "help"};
constexpr std::array kCommandsWithSubjects = {"accept", "update", "review", "merge", "conform"};

bool IsCommand(const std::string& word) {
  return std::ranges::find(kCommands, word) != kCommands.end();
}

absl::Status NeedsValue(const std::string& flag) {
  return absl::InvalidArgumentError(absl::StrCat("`", flag, "' needs a value"));
}

// The command line, split by CLI11 into the values of known flags and the other words.
class Flags {
 public:
  explicit Flags(const std::vector<Option>& options) {
    app_.set_help_flag();
    app_.allow_extras();
    for (const char* names :
         {"-C,--config", "-I", "-D", "--fail-on", "--min-coverage", "--min-mutation-score",
          "--baseline", "--reason", "--author", "--approver"}) {
      AddValue(names);
    }
    app_.add_flag("-h,--help");
    app_.add_flag("--version");
    app_.add_flag("--accept");
    for (const Option& option : options) Add(option);
  }

  absl::Status Parse(const Words& words) {
    Words reversed = Normalize(words);
    std::ranges::reverse(reversed);
    try {
      app_.parse(reversed);
    } catch (const CLI::ArgumentMismatch&) {
      return NeedsValue(words.back());
    } catch (const CLI::Error& error) {
      return absl::InvalidArgumentError(error.what());
    }
    // In `--entrypoint --time 5`, the value was forgotten.
    for (const CLI::Option* flag : app_.parse_order()) {
      const std::string& value = flag->results().back();
      if (absl::StartsWith(value, "--") && Find(value) != nullptr) {
        return NeedsValue(flag->get_name());
      }
    }
    return absl::OkStatus();
  }

  Words All(const std::string& flag) const { return Find(flag)->results(); }

  std::optional<std::string> Last(const std::string& flag) const {
    const Words values = All(flag);
    return values.empty() ? std::nullopt : std::optional(values.back());
  }

  // By key.
  std::map<std::string, std::string> Values() const {
    std::map<std::string, std::string> values;
    for (const auto& [key, flag] : by_key_) {
      if (flag->count() > 0) values[key] = flag->results().back();
    }
    return values;
  }

  Words Others() const { return app_.remaining(); }

  Words LongNames() const {
    Words names;
    for (const CLI::Option* flag : app_.get_options()) {
      for (const std::string& name : flag->get_lnames()) names.push_back("--" + name);
    }
    return names;
  }

 private:
  const CLI::Option* Find(const std::string& flag) const {
    return absl::StartsWith(flag, "-") ? app_.get_option_no_throw(flag) : nullptr;
  }

  CLI::Option* AddValue(const std::string& names) {
    return app_.add_option(names)->expected(1)->allow_extra_args(false)->take_all();
  }

  void Add(const Option& option) {
    Words names = option.flags;
    // -I and -D add to their lists, where every other flag replaces.
    std::erase_if(names, [](const std::string& name) { return !absl::StartsWith(name, "--"); });
    if (names.empty()) return;
    if (option.key == "fixtures.seek-oracle-failures") {
      names.emplace_back("!--ignore-oracle-failures");
    }
    try {
      const std::string joined = absl::StrJoin(names, ",");
      by_key_[option.key] =
          option.type == Option::Type::kBool ? app_.add_flag(joined) : AddValue(joined);
    } catch (const CLI::ConstructionError&) {
      // A plugin's flag that is taken or malformed. Its key can still be set in the file.
      return;
    }
  }

  // CLI11 would read the `false` of `--flag false` as a file, and give `--flag=` the next word.
  Words Normalize(const Words& words) const {
    Words normal;
    for (const std::string& word : words) {
      const CLI::Option* previous = normal.empty() ? nullptr : Find(normal.back());
      if (previous != nullptr && previous->get_expected_max() == 0 &&
          (word == "true" || word == "false")) {
        normal.back() += "=" + word;
      } else if (absl::EndsWith(word, "=") && Find(word.substr(0, word.size() - 1)) != nullptr) {
        normal.insert(normal.end(), {word.substr(0, word.size() - 1), ""});
      } else {
        normal.push_back(word);
      }
    }
    return normal;
  }

  CLI::App app_;
  std::map<std::string, const CLI::Option*> by_key_;
};

// Whether `word`, after a flag that CLI11 did not know, is that flag's value.
bool IsValueOf(const Option& option, const std::string& word) {
  if (option.type == Option::Type::kBool) return word == "true" || word == "false";
  if (absl::StartsWith(word, "--")) return false;
  // Nobody here knows whether the flag of an absent plugin takes a value.
  return !option.inert || !(absl::EndsWith(word, ".c") || absl::EndsWith(word, ".h"));
}

// Applies the flags among `words`, which are misspelt or belong to plugins that the configuration
// has only now brought in or that are absent. The other words are files.
absl::StatusOr<Words> ApplyOtherFlags(const Words& words, const Words& known, Config& config) {
  Words files;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      files.insert(files.end(), word + 1, words.end());
      break;
    }
    if (!absl::StartsWith(*word, "-")) {
      files.push_back(*word);
      continue;
    }
    const size_t equals = word->find('=');
    const absl::StatusOr<Option> option = config.FindFlag(word->substr(0, equals), known);
    if (!option.ok()) return option.status();
    std::string value = "true";
    if (equals != std::string::npos) {
      value = word->substr(equals + 1);
    } else if (word + 1 != words.end() && IsValueOf(*option, word[1])) {
      value = *++word;
    } else if (option->type != Option::Type::kBool && !option->inert) {
      return NeedsValue(*word);
    }
    if (absl::Status status = config.Set(option->key, value); !status.ok()) return status;
  }
  return files;
}

// Files given as words take the place of project.files, and add to those of --files.
absl::Status ApplyFiles(Words files, const Flags& flags, Config& config) {
  if (files.empty()) return absl::OkStatus();
  if (std::error_code error;
      files[0].find_first_of("./") == std::string::npos && !fs::exists(files[0], error)) {
    return absl::InvalidArgumentError(
        absl::StrCat("`", files[0], "' is neither a file nor a command; the commands are ",
                     absl::StrJoin(kCommands, ", ")));
  }
  if (flags.Last("--files").has_value()) {
    std::ranges::copy(config.GetList("project.files"), std::back_inserter(files));
  }
  return config.SetList("project.files", files);
}

// So that the flags win, -I is searched first, and -D replaces a macro of the same name.
absl::Status ApplyAdditions(const Flags& flags, Config& config) {
  absl::Status status;
  if (Words folders = flags.All("-I"); !folders.empty()) {
    std::ranges::copy(config.GetList("project.include-dirs"), std::back_inserter(folders));
    status.Update(config.SetList("project.include-dirs", folders));
  }
  const auto name = [](const std::string& define) {
    return define.substr(0, define.find_first_of("=("));
  };
  for (const std::string& define : flags.All("-D")) {
    Words defines = config.GetList("project.defines");
    std::erase_if(defines, [&](const std::string& other) { return name(other) == name(define); });
    defines.push_back(define);
    status.Update(config.SetList("project.defines", defines));
  }
  return status;
}

// Removes the command from `words`.
absl::StatusOr<std::string> TakeCommand(const Flags& flags, Words& words) {
  if (flags.Last("--help").has_value()) return "help";
  if (flags.Last("--version").has_value()) return "version";
  if (words.empty() || !IsCommand(words[0])) return "generate";
  const std::string command = words[0];
  words.erase(words.begin());
  if (command != "config") return command;
  if (words.empty() || words[0] != "doc") {
    return absl::InvalidArgumentError("`config' is not a command; did you mean `config doc'?");
  }
  words.erase(words.begin());
  return "config doc";
}

absl::Status LoadConfigFile(const Flags& flags, Invocation& invocation) {
  const std::optional<std::string> named = flags.Last("--config");
  if (invocation.command == "init") {
    invocation.config_file = named.value_or(kConfigFileName);
    return absl::OkStatus();
  }
  // People read the reference to mend a broken file, so it must not depend on one.
  if (!named.has_value() && invocation.command == "config doc") return absl::OkStatus();
  invocation.config_file = named.has_value() ? fs::path(*named) : FindConfigFile();
  if (!named.has_value() && invocation.config_file.empty()) return absl::OkStatus();
  return invocation.config.Load(invocation.config_file);
}

absl::Status Configure(const Flags& flags, const Words& others, Invocation& invocation) {
  Config& config = invocation.config;
  absl::Status status = LoadConfigFile(flags, invocation);
  for (const auto& [key, value] : flags.Values()) status.Update(config.Set(key, value));
  status.Update(ApplyAdditions(flags, config));
  for (const std::string& list : flags.All("--fail-on"))
    status.Update(invocation.gates.FailOn(list));
  for (const std::string& list : flags.All("--min-coverage")) {
    status.Update(invocation.gates.RequireCoverage(list));
  }
  for (const std::string& percent : flags.All("--min-mutation-score"))
    status.Update(invocation.gates.RequireMutationScore(percent));
  if (invocation.command == "replay" || invocation.command == "update") {
    status.Update(invocation.gates.FailOn("changed"));
  }
  invocation.accepts = flags.Last("--accept").value_or("false") != "false";
  if (invocation.accepts && invocation.command != "update") {
    return absl::InvalidArgumentError("--accept goes with `update'");
  }
  if (const std::optional<std::string> file = flags.Last("--baseline")) {
    absl::StatusOr<Report> baseline = LoadReport(*file);
    if (!baseline.ok())
      return absl::InvalidArgumentError(absl::StrCat("--baseline: ", baseline.status().message()));
    invocation.gates.SetBaseline(*std::move(baseline));
  }
  if (!status.ok()) return status;
  invocation.review = {flags.Last("--reason").value_or(""), flags.Last("--author").value_or(""), "",
                       flags.Last("--approver").value_or("")};
  const absl::StatusOr<Words> words = ApplyOtherFlags(others, flags.LongNames(), config);
  if (!words.ok()) return words.status();
  const bool has_subjects = std::ranges::count(kCommandsWithSubjects, invocation.command) > 0;
  Words files;
  for (const std::string& word : *words) {
    std::error_code error;
    (has_subjects && !fs::is_regular_file(word, error) ? invocation.subjects : files)
        .push_back(word);
  }
  if (invocation.command == "update" && !invocation.accepts && !invocation.subjects.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "`", invocation.subjects[0], "' is not a file; tests and functions go with --accept"));
  }
  return ApplyFiles(files, flags, config);
}

}  // namespace

absl::StatusOr<Invocation> ReadArguments(const Words& words) {
  Invocation invocation;
  Flags flags(invocation.config.Options());
  if (absl::Status status = flags.Parse(words); !status.ok()) return status;
  Words others = flags.Others();
  const absl::StatusOr<std::string> command = TakeCommand(flags, others);
  if (!command.ok()) return command.status();
  invocation.command = *command;
  if (*command == "help" || *command == "version") return invocation;
  if (absl::Status status = Configure(flags, others, invocation); !status.ok()) return status;
  return invocation;
}

}  // namespace seacoral::cli
