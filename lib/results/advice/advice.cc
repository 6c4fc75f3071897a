#include "lib/results/advice/advice.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <regex>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/engine/campaign/reasons.h"
#include "lib/engine/pass/pass.h"
#include "lib/results/advice/approach.h"
#include "lib/results/advice/option_steps.h"
#include "lib/results/advice/steps.h"
#include "lib/results/overall/causes.h"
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

// Its own unit's finding, unless another unit has shown the same fault to be a defect.
const Finding* FindingNamedBy(const std::string& reason, const UnitReport& unit,
                              const Report& report) {
  const auto is_named = [&](const Finding& finding) {
    return std::ranges::any_of(PlacesOf(finding), [&](const Finding* place) {
      return StrContains(reason + ";",
                         StrCat(place->kind, " at ", PlaceText(place->file, place->line), ";"));
    });
  };
  const auto own = std::ranges::find_if(unit.findings, is_named);
  if (own == unit.findings.end()) return nullptr;
  for (const UnitReport& other : report.units) {
    for (const Finding& finding : other.findings) {
      if (finding.grade < own->grade && finding.grade == Finding::Grade::kDefect &&
          is_named(finding))
        return &finding;
    }
  }
  return &*own;
}

class Adviser {
 public:
  Adviser(const Project& project, const Settings& settings, Report& report)
      : project_(project), settings_(settings), report_(report) {
    for (const UnitInfo& unit : project.units()) units_[unit.name] = &unit;
  }

  void Run() {
    for (UnitReport& unit : report_.units) {
      if (!units_.contains(unit.entrypoint)) continue;
      NoteWitnesses(unit);
      AddCommands(unit);
    }
    for (UnitReport& unit : report_.units) {
      if (unit.failure.empty() && std::ranges::any_of(unit.verdicts, IsUnknown)) Advise(unit);
    }
  }

 private:
  // What keeps tests from one label, without regard to those before it.
  struct Obstacle {
    Approach approach;
    std::string reason;
    Advice advice;
    bool is_certain = true;    // A run or a proof has shown it, so no other label is to blame.
    bool is_hopeless = false;  // No test can cover it as the code stands.
  };

  // A function's own tests are the easiest to change.
  void NoteWitnesses(const UnitReport& unit) {
    for (size_t i = 0; i < unit.verdicts.size(); ++i) {
      const Label& label = unit.labels[i];
      if (unit.verdicts[i].witnesses.empty()) continue;
      if (witnesses_.contains(label.fingerprint) && !IsOwn(label, *units_.at(unit.entrypoint)))
        continue;
      witnesses_[label.fingerprint] = {unit.entrypoint, unit.verdicts[i].witnesses.front()};
    }
  }

  void AddCommands(UnitReport& unit) const {
    for (Finding& finding : unit.findings) {
      const auto test = std::ranges::find(unit.tests, finding.test, &Test::id);
      if (test == unit.tests.end() || test->name.empty()) continue;
      finding.command =
          StrCat("make -s -C ", ShellWord(DisplayPath(settings_.run.output, settings_.project_dir)),
                 " findings ", project_.ChoiceOfFinding(*units_.at(unit.entrypoint), test->name));
    }
  }

  void Advise(UnitReport& unit) const {
    const Approaches approaches(project_.definitions(), unit);
    const Settings settings = SettingsFor(settings_, *units_.at(unit.entrypoint));
    std::map<size_t, Obstacle> obstacles;
    for (size_t i = 0; i < unit.verdicts.size(); ++i) {
      if (IsUnknown(unit.verdicts[i]))
        obstacles[i] = ObstacleOf(unit, i, approaches.To(i), settings);
    }
    for (const auto& [i, own] : obstacles) {
      const size_t first = own.is_certain ? i : own.approach.behind.value_or(i);
      Verdict& verdict = unit.verdicts[i];
      verdict.reason = obstacles.at(first).reason;
      Advice advice = obstacles.at(first).advice;
      advice.nearest = own.advice.nearest;
      if (first != i) PutBehind(unit.labels[first], verdict.reason, advice);
      advice.steps.push_back(ReviewStep(unit.labels[i], own.is_hopeless, settings_));
      if (verdict.justification.has_value()) advice.steps.clear();
      verdict.advice = std::move(advice);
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
      const auto& [entrypoint, test] = witnesses_.at(label.fingerprint);
      advice.nearest = {label.fingerprint,  label.file, label.line, label.predicate,
                        approach.is_beside, entrypoint, test};
    }
    const bool has_failed = reason.starts_with(reasons::kOnlyFailingRuns);
    const Finding* finding = has_failed ? FindingNamedBy(reason, unit, report_) : nullptr;
    if (finding != nullptr) advice.finding = finding->fingerprint;
    if (const auto& fault = approach.fault) {
      NoteCertainFault(unit.labels[index], *fault, obstacle);
    } else if (const auto& constant = approach.closed_by) {
      const std::string why_no_proof = reason.starts_with(reasons::kDeadAsBuilt)
                                           ? reason.substr(std::strlen(reasons::kDeadAsBuilt))
                                           : "";
      reason =
          StrCat(Quoted(constant->text), " at ", PlaceText(unit.labels[index].file, constant->line),
                 " is constant in this build, and keeps every run from it", why_no_proof);
      advice.steps = {
          {StrCat("If a macro decides ", Quoted(constant->text),
                  ", also test a build that gives it the other value, with project.defines.")}};
      obstacle.is_hopeless = true;
    } else if (reason.starts_with(reasons::kDeadAsBuilt)) {
      obstacle.is_hopeless = true;
    } else if (finding != nullptr) {
      const bool is_own =
          std::ranges::any_of(unit.findings, [&](const Finding& one) { return &one == finding; });
      advice.steps =
          FaultSteps(*finding, is_own && !StrContains(reason, reasons::kOtherInputs), settings_);
      if (finding->grade == Finding::Grade::kPrecondition)
        absl::StrAppend(&reason, "; the inputs that were tried may be to blame, as ",
                        finding->explanation);
    } else if (!has_failed) {
      obstacle.is_certain = false;
      advice.steps = OptionSteps(reason, approach.calls, unit, settings);
    }
    advice.needs_fault = StrContains(reason, reasons::kNeedsFault);
    obstacle.is_hopeless |= advice.needs_fault;
    const auto fault_steps = std::ssize(advice.steps);
    if (!obstacle.is_hopeless) AddTestSteps(unit, unit.labels[index], obstacle);
    // Better inputs are then a likelier way than a change of the code.
    if (finding != nullptr && finding->grade != Finding::Grade::kDefect && !report_.cancelled)
      std::ranges::rotate(advice.steps, advice.steps.begin() + fault_steps);
    NoteFirstPlace(reason, report_.provenance, advice);
    return obstacle;
  }

  static void NoteCertainFault(const Label& label, const ControlFlow::CertainFault& fault,
                               Obstacle& obstacle) {
    const std::string place = PlaceText(label.file, fault.line);
    std::string& reason = obstacle.reason;
    std::string step =
        "No test can cover it, since only a run that ends cleanly counts. If callers can get here, "
        "handle that without aborting.";
    if (fault.pointer.empty()) {
      reason = StrCat(reason.starts_with(reasons::kOnlyFailingRuns)
                          ? reason.substr(0, reason.find("; ")) + "; "
                          : "",
                      "it leads straight to the abort at ", place);
    } else {
      reason = StrCat(Quoted(fault.pointer), " is used at ", place, " before this test for NULL");
      step = StrCat("If ", Quoted(fault.pointer),
                    " can be NULL, check that before the use. If not, this test is needless.");
    }
    absl::StrAppend(&reason, ", so ", reasons::kNeedsFault);
    obstacle.advice.steps = {{step}};
  }

  void AddTestSteps(const UnitReport& unit, const Label& label, Obstacle& obstacle) const {
    std::vector<NextStep>& steps = obstacle.advice.steps;
    if (report_.cancelled || obstacle.reason.starts_with(reasons::kNoStoredTest)) {
      steps = {{"Search for it:", "", "seacoral" + CommandArguments(settings_)}};
      return;
    }
    // A caller's test may be nearer, but the caller may never let the label hold.
    const std::optional<NearestBranch>& nearest = obstacle.advice.nearest;
    const uint32_t id =
        nearest.has_value() && nearest->entrypoint == unit.entrypoint ? nearest->test : 1;
    const auto test = std::ranges::find(unit.tests, id, &Test::id);
    if (test != unit.tests.end() && test->file.empty() &&
        !obstacle.reason.starts_with(reasons::kNeeds))
      steps.push_back(TestDataStep(label, *units_.at(unit.entrypoint), *test, settings_));
    if (label.file.ends_with(".c") || label.file.ends_with(".h"))
      steps.push_back(OwnTestStep(unit, settings_));
  }

  static void PutBehind(const Label& first, std::string& reason, Advice& advice) {
    reason = StrCat("the nearest way to it is through ", Quoted(first.predicate), " at ",
                    PlaceText(first.file, first.line), ", which no test covers either: ", reason);
    advice.behind = first.fingerprint;
    advice.file = first.file;
    advice.line = first.line;
    advice.needs_fault = false;  // There may be another way.
  }

  const Project& project_;
  const Settings& settings_;
  Report& report_;
  std::map<std::string, const UnitInfo*> units_;
  // An entry point and the id of its test, by the fingerprint of a label that this covers.
  std::map<std::string, std::pair<std::string, uint32_t>> witnesses_;
};

}  // namespace

void AddAdvice(const Project& project, const Settings& settings, Report& report) {
  Adviser(project, settings, report).Run();
}

}  // namespace seacoral
