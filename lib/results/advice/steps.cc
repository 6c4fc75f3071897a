#include "lib/results/advice/steps.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lib/results/advice/option_steps.h"
#include "lib/results/committed/test_data.h"
#include "lib/results/overall/merged.h"
#include "lib/support/files.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;

// After these, a run goes on with the result that the processor gives.
bool CanBePassed(const Finding& finding) {
  constexpr std::array kKinds = {"invalid-shift", "signed-integer-overflow", "float-cast-overflow",
                                 "misaligned-pointer-use"};
  return std::ranges::count(kKinds, finding.kind) > 0;
}

}  // namespace

std::string CommandArguments(const Settings& settings) {
  std::string text;
  for (const std::string& word : settings.arguments) text += " " + ShellWord(word);
  return text;
}

std::vector<NextStep> FaultSteps(const Finding& finding, bool shows_label,
                                 const Settings& settings) {
  const bool is_defect = finding.grade == Finding::Grade::kDefect;
  std::vector<NextStep> steps = {
      {StrCat("Only a run that ends cleanly covers a label. ",
              is_defect ? "That fault is a DEFECT, so" : "If the code should handle such inputs,",
              " mend ", finding.file, ":", finding.line, " and run again. This shows the fault",
              shows_label ? "" : ", though it may get there by another way", ":"),
       "", finding.command}};
  if (shows_label && !finding.conditions.empty()) {
    steps.push_back(
        {"If callers never give such inputs, state that and run again. Analyzers then look for "
         "other inputs, or for a proof:",
         std::string(absl::StripTrailingAsciiWhitespace(finding.remedy))});
  }
  if (CanBePassed(finding)) {
    steps.push_back({"If you rely on what your compiler makes of it, let runs go on past any " +
                         finding.kind + ", and run again:",
                     "[rte]\nignore = " + ListWith(settings.rte.ignore, finding.kind)});
  }
  return steps;
}

NextStep TestDataStep(const Label& label, const UnitInfo& unit, const Test& test,
                      const Settings& settings) {
  const std::filesystem::path file = settings.run.output / kTestDataFolder / (unit.stem + ".toml");
  return {
      StrCat("If you know inputs for ", Quoted(label.predicate), ", add a test to ",
             DisplayPath(file, settings.project_dir), ". Copy the `inputs' of ", test.name,
             " into a new table such as [test_mine], and change them. This shows its results as "
             "changed, and `seacoral accept test_mine' then takes them:"),
      "", "seacoral replay" + CommandArguments(settings)};
}

NextStep OwnTestStep(const UnitReport& unit, const Settings& settings) {
  NextStep step = {"If the inputs have to be built by code, "};
  if (settings.custom_tests.empty()) {
    step.text +=
        "write my_test.c, whose `main' makes the calls and returns 0. Then configure this and run "
        "again.";
    step.configuration = "[test-runner]\ncustom-tests = [\"my_test.c\"]";
  } else {
    absl::StrAppend(&step.text, "add the calls to ",
                    DisplayPath(settings.custom_tests[0], settings.project_dir), " and run again.");
  }
  const auto passable = std::ranges::find_if(unit.findings, [](const Finding& finding) {
    return finding.grade == Finding::Grade::kDefect && CanBePassed(finding);
  });
  if (passable == unit.findings.end()) return step;
  absl::StrAppend(&step.text, " It counts only if it ends cleanly. Should it run into the ",
                  passable->kind, " at ", passable->file, ":", passable->line,
                  ", mend that or list its kind in rte.ignore.");
  return step;
}

NextStep ReviewStep(const Label& label, bool is_hopeless, const Settings& settings) {
  return {
      StrCat(is_hopeless ? "If the code is to stay as it is" : "If no legal call can meet it",
             ", justify the label. The next run counts that:"),
      "",
      StrCat("seacoral review ", label.fingerprint, " --reason 'WHY'", CommandArguments(settings))};
}

}  // namespace seacoral
