#include "lib/results/run/new_tests.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/engine/pass/pass.h"
#include "lib/results/committed/run_comparison.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/input_name.h"

namespace seacoral {
namespace {

absl::StatusOr<size_t> FindUnit(const Project& project, const std::string& entrypoint) {
  std::vector<std::string> names;
  for (const UnitInfo& unit : project.units()) {
    if (unit.name == entrypoint) return names.size();
    names.push_back(unit.name);
  }
  return absl::NotFoundError(absl::StrCat("this campaign has no entry point ", Quoted(entrypoint),
                                          DidYouMean(entrypoint, names)));
}

// Results list only what a call changes, and a test may also expect a value to stay as it was.
bool HoldsAsExpected(const Notation& notation, const TestText& text, const RunComparison& run) {
  TestText missing = {text.inputs};
  for (const std::string& line : run.expected) missing.results.push_back({line});
  const TestCase unseen = notation.CaseOf(missing);
  TestCase now = notation.CaseOf({text.inputs, run.results});
  std::ranges::copy(now.inputs, std::back_inserter(now.expected));
  // `p->x` and `p[0].x` are one place.
  const auto place_of = [](const TestValue& value) {
    absl::string_view name = value.name;
    return TakeName(name);
  };
  const auto holds = [&](const TestValue& value) {
    const auto last = std::ranges::find(now.expected, place_of(value), place_of);
    return place_of(value).has_value() && last != now.expected.end() && last->kind == value.kind &&
           last->value == value.value;
  };
  return unseen.effects.empty() && std::ranges::all_of(unseen.expected, holds);
}

absl::Status AddTo(TestFile& file, const NewTest& given, const UnitInfo& unit,
                   const Settings& settings, const ReplaySetup& setup) {
  if (!given.name.empty()) SC_RETURN_IF_ERROR(CheckTestName(given.name));
  SC_ASSIGN_OR_RETURN(const pb::Test test, setup.notation->ReadCase(given.data));
  SC_ASSIGN_OR_RETURN(const RunComparison run, CompareRun(setup, test));
  if (!run.is_clean() && !run.trial.fault.has_value())
    return absl::InvalidArgumentError("it is no legal call: " + run.trial.detail);
  StoredTest stored = {.name = given.name, .requirements = given.requirements, .is_personal = true};
  SC_ASSIGN_OR_RETURN(stored.text, setup.notation->Write(test));
  if (!run.is_clean() && stored.text.results.empty()) stored.shows = run.trial.fault->kind();
  if (run.is_clean() && HoldsAsExpected(*setup.notation, stored.text, run))
    stored.text.results = run.results;
  stored.settings = CallSettingsFor(settings, stored.text.inputs);

  // A program that is run again hands in the same tests again.
  const std::vector<StoredTest> known = file.Tests();
  const auto is_it = [&](const StoredTest& one) {
    return one.is_personal && one.text == stored.text && one.requirements == given.requirements &&
           (given.name.empty() || one.name == given.name);
  };
  if (std::ranges::any_of(known, is_it)) return absl::OkStatus();
  if (std::ranges::count(known, given.name, &StoredTest::name) > 0)
    return absl::InvalidArgumentError("the test data has another test of that name");
  const pb::Test& seen = run.is_clean() ? run.trial.test : test;
  file.Add(unit.function, setup.notation->Titles(seen, stored.shows, {seen}), stored);
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteNewTests(const ProjectRun& run, const TestData& data, const Moves& moves) {
  std::map<size_t, std::vector<const NewTest*>> by_unit;
  for (const NewTest& test : run.new_tests) {
    SC_ASSIGN_OR_RETURN(const size_t index, FindUnit(run.project, test.entrypoint));
    by_unit[index].push_back(&test);
  }
  std::map<std::filesystem::path, std::string> texts;
  for (const auto& [index, tests] : by_unit) {
    const UnitInfo& unit = run.project.units()[index];
    const Settings settings = SettingsFor(run.settings, unit);
    const std::filesystem::path scratch = run.folder.scratch() / "new-tests";
    SC_RETURN_IF_ERROR(ResetDirectory(scratch));
    SC_ASSIGN_OR_RETURN(const auto made, run.project.Make(index, settings));
    const auto notation = made->MakeNotation();
    const auto replayer = made->MakeReplayer(run.folder.cache(), scratch, run.cancel);
    const std::filesystem::path path = data.FileOf(
        moves.old_stems.contains(index) ? moves.old_stems.at(index) : unit.stem, ".toml");
    SC_ASSIGN_OR_RETURN(TestFile file, TestFile::Read(path, run.settings));
    for (const NewTest* test : tests) {
      const absl::Status added =
          AddTo(file, *test, unit, settings, {notation.get(), replayer.get()});
      if (added.ok()) continue;
      const std::string which =
          test->name.empty() ? absl::StrCat(test - run.new_tests.data() + 1) : Quoted(test->name);
      return {added.code(),
              absl::StrCat("new test ", which, " of ", Quoted(unit.name), ": ", added.message())};
    }
    if (file.HasChanged()) texts[path] = file.Text();
  }
  for (const auto& [path, text] : texts) SC_RETURN_IF_ERROR(WriteFile(path, text));
  return absl::OkStatus();
}

}  // namespace seacoral
