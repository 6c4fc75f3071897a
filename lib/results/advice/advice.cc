#include "lib/results/advice/advice.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/engine/campaign/reasons.h"
#include "lib/engine/pass/pass.h"
#include "lib/results/advice/approach.h"
#include "lib/results/advice/option_steps.h"
#include "lib/results/committed/test_data.h"
#include "lib/results/overall/causes.h"
#include "lib/results/overall/merged.h"
#include "lib/support/files.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;
using absl::StrContains;

std::string PlaceText(const std::string& file, uint32_t line) { return StrCat(file, ":", line); }

// Analyzers name a place as they can: by its file's last name, or in a file that SeaCoral wrote.
std::string WithUsersPlaces(std::string reason, const Provenance& provenance) {
  static const std::regex generated(R"( at \S{0,400}[0-9a-f]{16}\.c:\d+)");
  std::multimap<std::string, std::string> files;
  for (const Provenance::Source& source : provenance.sources)
    files.emplace(std::filesystem::path(source.file).filename(), source.file);
  for (const auto& [name, file] : files) {
    if (files.count(name) == 1)
      absl::StrReplaceAll({{" at " + name + ":", " at " + file + ":"}}, &reason);
  }
  return std::regex_replace(reason, generated, "");
}

void NoteFirstPlace(const std::string& reason, const Provenance& provenance, Advice& advice) {
  size_t first = std::string::npos;
  for (const Provenance::Source& source : provenance.sources) {
    const size_t at = reason.find(" " + source.file + ":");
    if (at >= first) continue;
    first = at;
    advice.file = source.file;
    advice.line = std::strtoul(&reason[at + source.file.size() + 2], nullptr, 10);
  }
}

const Finding* FindingNamedBy(const std::string& reason, const UnitReport& unit) {
  for (const Finding& finding : unit.findings) {
    for (const Finding* place : PlacesOf(finding)) {
      if (StrContains(reason + ";",
                      StrCat(place->kind, " at ", PlaceText(place->file, place->line), ";")))
        return &finding;
    }
  }
  return nullptr;
}

class Adviser {
 public:
  Adviser(const Project& project, const Settings& settings, const Report& report)
      : project_(project),
        settings_(settings),
        report_(report),
        output_(DisplayPath(settings.run.output, settings.project_dir)),
        arguments_(CommandArguments(settings)) {
    for (const UnitInfo& unit : project.units()) units_[unit.name] = &unit;
    for (const UnitReport& unit : report.units) NoteWitnesses(unit);
  }

  void Advise(UnitReport& unit) const {
    if (!units_.contains(unit.entrypoint)) return;
    const UnitInfo& info = *units_.at(unit.entrypoint);
    for (Finding& finding : unit.findings) {
      const auto test = std::ranges::find(unit.tests, finding.test, &Test::id);
      if (test == unit.tests.end() || test->name.empty()) continue;
      finding.command = StrCat("make -s -C ", ShellWord(output_), " findings ",
                               project_.ChoiceOfFinding(info, test->name));
    }
    if (!unit.failure.empty() || std::ranges::none_of(unit.verdicts, IsUnknown)) return;
    const Approaches approaches(project_.definitions(), unit);
    const Settings settings = SettingsFor(settings_, info);
    std::map<size_t, Obstacle> obstacles;
    for (size_t i = 0; i < unit.verdicts.size(); ++i) {
      if (IsUnknown(unit.verdicts[i]))
        obstacles[i] = ObstacleOf(unit, i, approaches.To(i), settings);
    }
    for (const auto& [i, own] : obstacles) {
      const bool is_behind = own.approach.behind.has_value() && !own.is_certain;
      const size_t first = is_behind ? *own.approach.behind : i;
      Verdict& verdict = unit.verdicts[i];
      verdict.reason = obstacles.at(first).reason;
      Advice& advice = verdict.advice.emplace(obstacles.at(first).advice);
      advice.nearest = own.advice.nearest;
      if (is_behind) PutBehind(unit.labels[first], verdict);
      if (verdict.justification.has_value()) {
        advice.steps.clear();
      } else {
        advice.steps.push_back({own.is_hopeless
                                    ? "If the code is to stay as it is, justify the label:"
                                    : "If no legal call can meet it, justify the label:",
                                "",
                                StrCat("seacoral review ", unit.labels[i].fingerprint,
                                       " --reason 'WHY'", arguments_)});
      }
    }
  }

 private:
  // What keeps tests from one label, without regard to those before it.
  struct Obstacle {
    Approach approach;
    std::string reason;
    Advice advice;
    bool is_certain = false;   // A run or a proof has shown it, so no other label is to blame.
    bool is_hopeless = false;  // No test can cover it as the code stands.
  };

  // A function's own tests are the easiest to change.
  void NoteWitnesses(const UnitReport& unit) {
    for (size_t i = 0; i < unit.verdicts.size(); ++i) {
      const Label& label = unit.labels[i];
      if (unit.verdicts[i].witnesses.empty()) continue;
      if (witnesses_.contains(label.fingerprint) && !IsOwn(label, *units_.at(unit.entrypoint)))
        continue;
      witnesses_[label.fingerprint] = {&unit, unit.verdicts[i].witnesses.front()};
    }
  }

  Obstacle ObstacleOf(const UnitReport& unit, size_t index, const Approach& approach,
                      const Settings& settings) const {
    Obstacle obstacle = {approach,
                         WithUsersPlaces(unit.verdicts[index].reason, report_.provenance)};
    std::string& reason = obstacle.reason;
    Advice& advice = obstacle.advice;
    if (approach.nearest.has_value()) {
      const Label& label = unit.labels[*approach.nearest];
      const auto& [home, test] = witnesses_.at(label.fingerprint);
      advice.nearest = {label.fingerprint,  label.file,       label.line, label.predicate,
                        approach.is_beside, home->entrypoint, test};
    }
    obstacle.is_certain = true;
    if (const auto& fault = approach.fault) {
      NoteCertainFault(unit, unit.labels[index], *fault, obstacle);
    } else if (reason.starts_with(reasons::kDeadAsBuilt)) {
      advice.steps = {
          {"No search can cover it in this build. If a macro switches it off, test a build that "
           "has it on, with project.defines. If it is dead in every build, remove it."}};
      obstacle.is_hopeless = true;
    } else if (reason.starts_with(reasons::kOnlyFailingRuns)) {
      AddFaultSteps(unit, obstacle);
    } else {
      obstacle.is_certain = false;
      advice.steps = OptionSteps(reason, unit, settings);
    }
    obstacle.is_hopeless |= StrContains(reason, reasons::kNeedsFault);
    if (!obstacle.is_hopeless) AddSearchSteps(unit, unit.labels[index], obstacle);
    if (!obstacle.is_certain)
      std::ranges::move(GuessSteps(reason, unit, settings), std::back_inserter(advice.steps));
    advice.needs_fault = StrContains(reason, reasons::kNeedsFault);
    NoteFirstPlace(reason, report_.provenance, advice);
    return obstacle;
  }

  static void NoteCertainFault(const UnitReport& unit, const Label& label,
                               const ControlFlow::CertainFault& fault, Obstacle& obstacle) {
    const std::string place = PlaceText(label.file, fault.line);
    const std::string pointer = Quoted(fault.pointer);
    const bool aborts = fault.pointer.empty();
    if (aborts && obstacle.reason.starts_with(reasons::kOnlyFailingRuns)) {
      if (const Finding* finding = FindingNamedBy(obstacle.reason, unit))
        obstacle.advice.finding = finding->fingerprint;
      obstacle.reason = obstacle.reason.substr(0, obstacle.reason.find("; ")) + "; ";
    } else {
      obstacle.reason.clear();
    }
    absl::StrAppend(&obstacle.reason,
                    aborts ? "it leads straight to the abort at " + place
                           : StrCat(pointer, " is used at ", place, " before this test for NULL"),
                    ", so ", reasons::kNeedsFault);
    obstacle.advice.steps = {
        {aborts ? "No test can cover it, since only a run that ends cleanly counts. If callers can "
                  "get here, handle that without aborting."
                : StrCat("If ", pointer,
                         " can be NULL, move the test before that use. If not, remove the test.")}};
  }

  static void AddFaultSteps(const UnitReport& unit, Obstacle& obstacle) {
    const Finding* finding = FindingNamedBy(obstacle.reason, unit);
    if (finding == nullptr) return;
    Advice& advice = obstacle.advice;
    advice.finding = finding->fingerprint;
    advice.steps.push_back(
        {StrCat("Only a run that ends cleanly covers a label. That fault is a ",
                GradeName(finding->grade), ": ", finding->explanation,
                ". If the code is to blame, mend it and run again. This shows the fault:"),
         "", finding->command});
    if (!finding->conditions.empty()) {
      advice.steps.push_back(
          {"If the inputs are to blame, state what callers promise and run again. Analyzers then "
           "look for other inputs, or for a proof:",
           std::string(absl::StripTrailingAsciiWhitespace(finding->remedy))});
    }
  }

  void AddSearchSteps(const UnitReport& unit, const Label& label, Obstacle& obstacle) const {
    std::vector<NextStep>& steps = obstacle.advice.steps;
    if (report_.cancelled || obstacle.reason.starts_with(reasons::kNoStoredTest)) {
      steps = {{"Search for it:", "", "seacoral" + arguments_}};
      return;
    }
    const std::optional<NearestBranch>& nearest = obstacle.advice.nearest;
    const UnitReport& home = nearest.has_value() ? *witnesses_.at(nearest->label).first : unit;
    const auto test =
        std::ranges::find(home.tests, nearest.has_value() ? nearest->test : 1, &Test::id);
    const bool needs_more = obstacle.reason.starts_with(reasons::kNeeds);
    if (test != home.tests.end() && test->file.empty() && !needs_more) {
      const std::filesystem::path file = std::filesystem::path(output_) / kTestDataFolder /
                                         (units_.at(home.entrypoint)->stem + ".toml");
      steps.push_back(
          {StrCat("If you know inputs for ", Quoted(label.predicate), ", add a test to ",
                  file.string(), ". Copy the `inputs' of ", test->name,
                  " into a new table such as [test_mine], and change them. This then credits it, "
                  "and fills in its results:"),
           "", "seacoral accept test_mine" + arguments_});
    }
    if (!label.file.ends_with(".c") && !label.file.ends_with(".h"))
      return;  // Own tests are for C alone.
    steps.push_back({StrCat(needs_more ? "A test in C can set up what generated ones cannot."
                                       : "If the inputs have to be built by code, do so in C.",
                            " Write my_test.c, whose `main' makes the call and returns 0, then "
                            "configure this and run again:"),
                     OwnTestConfiguration(settings_)});
  }

  static void PutBehind(const Label& first, Verdict& verdict) {
    Advice& advice = *verdict.advice;
    verdict.reason = StrCat("the nearest way to it is through ", Quoted(first.predicate), " at ",
                            PlaceText(first.file, first.line),
                            ", which no test covers either: ", verdict.reason);
    advice.behind = first.fingerprint;
    advice.file = first.file;
    advice.line = first.line;
    advice.needs_fault = false;  // There may be another way.
  }

  const Project& project_;
  const Settings& settings_;
  const Report& report_;
  const std::string output_;
  const std::string arguments_;
  std::map<std::string, const UnitInfo*> units_;
  std::map<std::string, std::pair<const UnitReport*, uint32_t>> witnesses_;  // By fingerprint.
};

}  // namespace

std::string CommandArguments(const Settings& settings) {
  std::string text;
  for (const std::string& word : settings.arguments) text += " " + ShellWord(word);
  return text;
}

void AddAdvice(const Project& project, const Settings& settings, Report& report) {
  const Adviser adviser(project, settings, report);
  for (UnitReport& unit : report.units) adviser.Advise(unit);
}

}  // namespace seacoral
