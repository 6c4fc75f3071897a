// A libFuzzer target for the parsers that we wrote. An input's first line names one, and the rest
// is its text. A parser may refuse the text, but must not crash, and what it accepts must read
// back.

#include <unistd.h>

#include <cstdlib>
#include <map>

#include "absl/strings/str_split.h"
#include "cbmc/output.h"
#include "klee/ktest.h"
#include "lib/c/contracts/term.h"
#include "lib/c/export/c_notation.h"
#include "lib/c/program/compile_commands.h"
#include "lib/c/test_comp/task.h"
#include "lib/c/unit/c_unit.h"
#include "lib/config/choices.h"
#include "lib/config/words.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/strategy.h"
#include "lib/results/committed/conclusions.h"
#include "lib/results/committed/table_file.h"
#include "lib/results/report/report_json.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "numeric_solver/parser.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/wire.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

void Require(bool holds) {
  if (!holds) std::abort();
}

std::filesystem::path AsFile(const std::string& text) {
  static const Scratch scratch;
  return scratch.Write("input", text);
}

absl::StatusOr<CUnit> UnitWith(const Settings::Pointers& pointers) {
  const std::filesystem::path folder = SEACORAL_SOURCE_DIR "/tests/c/unit";
  static const Program program =
      ReadProgram(
          {.files = {"every_kind.c"}, .criteria = {"FC"}, .entrypoint = "f", .project_dir = folder})
          .value();
  Settings settings;
  settings.project_dir = folder;
  settings.project.entrypoint = "f";
  settings.pointers = pointers;
  return MakeCUnit(program, settings);
}

const CUnit& Unit() {
  static const CUnit unit =
      UnitWith({.strings = {"{struct all}.text"}, .size_mappings = {"{struct all}:words:count"}})
          .value();
  return unit;
}

void Configuration(const std::string& text) {
  Choices choices([](const Settings::Paths&) { return std::vector<Tool>(); });
  if (choices.Load(AsFile(text)).ok()) choices.Resolve().IgnoreError();
}

void Words(const std::string& text) {
  SplitList(text);
  MatchesFunction(text, "src/a.c", "f");
  const auto words = SplitWords(text);
  if (words.ok()) Require(SplitWords(JoinWords(*words)) == words);
}

void Strategy(const std::string& text) {
  const std::vector<Tool> tools = {{.name = "a"}, {.name = "b"}};
  const absl::StatusOr<Plan> plan = MakePlan(text, {}, tools);
  const std::string again = plan.ok() ? plan->root.ToString() : "";
  if (!again.empty()) Require(MakePlan(again, {}, tools).value().root.ToString() == again);
}

void PointerNames(const std::string& text) {
  UnitWith({.arrays = {text}}).IgnoreError();
  UnitWith({.size_mappings = {text}}).IgnoreError();
}

void TestAsText(const std::string& text) {
  const std::pair<std::string, std::string> halves = absl::StrSplit(text, "\n\n");
  TestText lines;
  for (const absl::string_view line : absl::StrSplit(halves.first, '\n', absl::SkipEmpty()))
    lines.inputs.push_back({std::string(line)});
  for (const absl::string_view line : absl::StrSplit(halves.second, '\n', absl::SkipEmpty()))
    lines.results.push_back({std::string(line)});
  const std::unique_ptr<Notation> notation = MakeCNotation(Unit());
  const absl::StatusOr<pb::Test> test = notation->Read(lines);
  if (test.ok())
    Require(notation->Read(notation->Write(*test).value()).value().inputs() == test->inputs());
}

void Flat(const std::string& text) {
  const absl::StatusOr<Instance> test = InstantiateFlat(Unit().code.model, text);
  if (test.ok()) Require(Instantiate(Unit().code.model, test->inputs).ok());
  InstantiateStored(Unit().code.model, text).IgnoreError();
  ParseOutcome(text).IgnoreError();
}

void Tables(const std::string& text) {
  const absl::StatusOr<TableFile> file = TableFile::Read(AsFile(text), "input");
  if (!file.ok()) return;
  Require(TableFile::Read(AsFile(file->Text()), "input").value().tables.size() ==
          file->tables.size());
}

void Conclusions(const std::string& text) {
  const auto records = ReadConclusions(AsFile(text), "input", "code");
  if (!records.ok()) return;
  Ledger ledger(Unit().description);
  for (const pb::Record& record : *records) ledger.Apply(record);
  Require(ledger.VerdictOf(1).kind != Verdict::Kind::kCovered);
}

using Parser = void (*)(const std::string&);

Parser Named(const std::string& name) {
  static const std::map<std::string, Parser> parsers = {
      {"configuration", Configuration},
      {"words", Words},
      {"strategy", Strategy},
      {"pointers", PointerNames},
      {"test", TestAsText},
      {"flat", Flat},
      {"tables", Tables},
      {"proofs", Conclusions},
      {"commands", [](const auto& text) { ReadCompileCommands(AsFile(text)).IgnoreError(); }},
      {"property", [](const auto& text) { ReadProperty(AsFile(text)).IgnoreError(); }},
      {"report", [](const auto& text) { ParseReport(text).IgnoreError(); }},
      {"acsl", [](const auto& text) { ReadTerm(Tokenize(text), Unit().code); }},
      {"formula", [](const auto& text) { numeric::Parse(text).IgnoreError(); }},
      {"ktest", [](const auto& text) { klee::ReadKTest(text); }},
      {"cbmc", [](const auto& text) { cbmc::OutputReader([](const auto&) {}).Read(text); }}};
  const auto found = parsers.find(name);
  return found != parsers.end() ? found->second : nullptr;
}

}  // namespace
}  // namespace seacoral

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(absl::string_view(data, size), absl::MaxSplits('\n', 1));
  const seacoral::Parser parser = seacoral::Named(parts.first);
  if (parser == nullptr) return -1;
  parser(parts.second);
  return 0;
}
