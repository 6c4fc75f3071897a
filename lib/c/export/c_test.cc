#include "lib/c/export/c_test.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/export/test_names.h"
#include "lib/c/export/test_steps.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/finding_kinds.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;
using Holder = Instance::Holder;
using Lines = TestSteps::Lines;

constexpr size_t kMostListedLabels = 12;

std::string Body(const std::vector<Lines>& paragraphs) {
  std::string body;
  for (const Lines& lines : paragraphs) {
    if (!lines.empty() && !body.empty()) body += "\n";
    for (const std::string& line : lines) StrAppend(&body, "    ", line, "\n");
  }
  return StrCat("{\n", body, "}\n");
}

class TestWriter {
 public:
  TestWriter(const CUnit& unit, const pb::Test& test, const pb::Finding* finding,
             const SuiteContents& suite, const Instance& instance, const Outcome& outcome)
      : description_(unit.description),
        code_(unit.code),
        model_(unit.code.model),
        test_(test),
        finding_(finding),
        suite_(suite),
        names_(unit.code, instance, suite.names.at(test.id())),
        outcome_(outcome) {}

  CTest Run() const {
    StepsBySource steps;
    AddInputSteps(names_, &steps);
    if (IsChecked()) AddOutcomeSteps(names_, outcome_, &steps);

    const std::string& name = names_.test();
    CTest written = {.name = name};
    TestSteps& own = steps[code_.entry.source];
    std::string prototypes;
    for (const auto& [source, part] : steps) {
      if (source == code_.entry.source) continue;
      Delegate(source, part, &own, &prototypes, &written.elsewhere[source]);
    }
    if (code_.has_init()) own.arrange.push_back(code_.init.name + "();");
    const Lines registers = RegisterLines(code_, outcome_);
    own.arrange.insert(own.arrange.begin(), registers.begin(), registers.end());
    std::ranges::move(SetUpLines(names_), std::back_inserter(own.arrange));
    Lines act = AllocationLines(names_);
    const bool fails_allocations = !act.empty();
    std::ranges::move(Call(&own.check), std::back_inserter(act));
    if (fails_allocations && code_.has_oracle()) act.emplace_back("sc_fail_allocations(0, 0);");
    if (IsChecked())
      std::ranges::move(InteractionChecks(code_, outcome_), std::back_inserter(own.check));
    if (BreaksContract()) {
      own.check.push_back(StrCat("sc_note_violation(", CStringLiteral(finding_->file()), ", ",
                                 finding_->line(), ", ", CStringLiteral(finding_->explanation()),
                                 ");"));
    }
    written.text = StrCat(
        prototypes, prototypes.empty() ? "" : "\n", Heading(), "static void ", name, "(void)\n",
        Body({own.create, own.declare, own.arrange, act, own.check, own.release}));
    written.table_entry = StrCat("{\"", name, "\", ", name, ", ", Ending(), "}");
    return written;
  }

 private:
  bool IsChecked() const {
    return (finding_ == nullptr || BreaksContract()) && !outcome_.exit_status.has_value() &&
           !outcome_.varies;
  }

  bool BreaksContract() const {
    return finding_ != nullptr && finding_->kind() == kContractViolation;
  }

  // Writes another source's part as functions of that source, which the test calls.
  void Delegate(uint32_t source, const TestSteps& part, TestSteps* own, std::string* prototypes,
                std::string* text) const {
    const std::string where = Identifier(std::filesystem::path(code_.sources[source].path).stem());
    for (const std::string& declaration : part.declare) StrAppend(text, "\n", declaration, "\n");
    const auto add = [&](const char* verb, const Lines& lines, Lines* calls) {
      if (lines.empty()) return;
      const std::string function = StrCat(names_.test(), "_", verb, "_", where, "_", source + 1);
      StrAppend(prototypes, "void ", function, "(void);\n");
      StrAppend(text, "\nvoid ", function, "(void)\n", Body({lines}));
      calls->push_back(function + "();");
    };
    add("create", part.create, &own->create);
    add("set", part.arrange, &own->arrange);
    add("check", part.check, &own->check);
    add("free", part.release, &own->release);
  }

  Lines Call(Lines* checks) const {
    Lines arguments;
    for (uint32_t i = 0; i < model_.parameters.size(); ++i) {
      const Holder* block = names_.StandIn(i);
      const bool needs_cast = block != nullptr && NeedsCast(model_.types[block->type]);
      arguments.push_back((needs_cast ? "(void *)" : "") + names_.parameter(i));
    }
    const std::string call = StrCat(code_.entry.name, "(", absl::StrJoin(arguments, ", "), ");");
    const bool has_result = model_.types[model_.result.type].kind != Type::kVoid;
    const auto on_result = [](const Outcome::Check& check) {
      return check.place.root == Outcome::Place::kResult;
    };
    bool uses_result = IsChecked() && std::ranges::any_of(outcome_.checks, on_result);
    if (code_.has_oracle() && !outcome_.exit_status.has_value() && !BreaksContract()) {
      if (has_result) arguments.push_back(names_.result());
      checks->push_back(StrCat("SC_CHECK_ORACLE(", code_.oracle.name, "(",
                               absl::StrJoin(arguments, ", "), "));"));
      uses_result = true;
    }
    if (!has_result) return {call};
    const Spelling& spelling = model_.result.spelling;
    Lines lines = {StrCat(spelling.prefix.empty() ? "__auto_type " + names_.result()
                                                  : Declare(spelling, names_.result()),
                          " = ", call)};
    if (!uses_result) lines.push_back(StrCat("(void)", names_.result(), ";"));
    return lines;
  }

  std::string Ending() const {
    if (BreaksContract() && outcome_.exit_status.has_value()) {
      return StrCat("SC_FAILS, \"exited with status ", *outcome_.exit_status, ".\"");
    }
    if (finding_ != nullptr) {
      return StrCat(finding_->kind() == "timeout" ? "SC_HANGS, " : "SC_FAILS, ",
                    CStringLiteral(std::string(KindNamed(finding_->kind()).signs)));
    }
    if (outcome_.exit_status.has_value()) return StrCat(*outcome_.exit_status, ", NULL");
    return outcome_.varies ? "SC_ENDS_CLEANLY, NULL" : "SC_RETURNS, NULL";
  }

  std::string NameOf(uint32_t id) const {
    const auto found = suite_.names.find(id);
    return found != suite_.names.end() ? found->second : "a test of yours";
  }

  // Such as " (TF gives false here, TT gives true in test_f_3fa9c1)".
  std::string PairNote(const Verdict& verdict) const {
    Lines halves;
    for (const Evaluation& half : verdict.pair) {
      const bool is_own = half.test == test_.id();
      halves.insert(is_own ? halves.begin() : halves.end(),
                    StrCat(half.values, " gives ", half.outcome ? "true" : "false",
                           is_own ? " here" : " in " + NameOf(half.test)));
    }
    return halves.empty() ? "" : StrCat(" (", absl::StrJoin(halves, ", "), ")");
  }

  // It has no numbers of lines, labels or tests, which an edit elsewhere would change.
  std::string Heading() const {
    Lines lines = {StrCat("Found by ", test_.analyzer(), ".")};
    if (finding_ != nullptr) {
      lines.push_back(StrCat(
          "Triggers ", finding_->kind(), " in ",
          finding_->stack().empty() ? finding_->file() : finding_->stack(0).function(), "."));
      lines.push_back(
          StrCat(pb::Grade_Name(finding_->grade()), ": ", finding_->explanation(), "."));
      if (!finding_->remedy().empty()) lines.push_back("To rule it out: " + finding_->remedy());
    } else if (!test_.labels().empty()) {
      lines[0] += " Covers:";
      for (const uint32_t id : test_.labels()) {
        if (lines.size() > kMostListedLabels) {
          lines.push_back(
              StrCat("  and ", test_.labels_size() - kMostListedLabels, " more; see report.json."));
          break;
        }
        const pb::Label& label = description_.labels(static_cast<int>(id) - 1);
        lines.push_back(StrCat("  in ", label.function(), ": ", label.predicate(),
                               PairNote(suite_.verdicts.at(id - 1))));
      }
    }
    if (const auto ids = suite_.requirements.find(names_.test());
        ids != suite_.requirements.end() && !ids->second.empty()) {
      lines.push_back(StrCat("Requirements: ", absl::StrJoin(ids->second, ", "), "."));
    }
    if (outcome_.exit_status.has_value()) {
      lines.push_back(StrCat("The call exits with status ", *outcome_.exit_status, "."));
    }
    if (outcome_.varies) {
      lines.emplace_back(
          "Its results differ between runs or machines, so it only has to end cleanly.");
    }
    for (std::string& line : lines) line = CommentText(line);
    return StrCat("/* ", absl::StrJoin(lines, "\n * "), "\n */\n");
  }

  const pb::Unit& description_;
  const UnitCode& code_;
  const InputModel& model_;
  const pb::Test& test_;
  const pb::Finding* finding_;
  const SuiteContents& suite_;
  const TestNames names_;
  const Outcome& outcome_;
};

}  // namespace

absl::StatusOr<CTest> WriteCTest(const CUnit& unit, const pb::Test& test,
                                 const pb::Finding* finding, const SuiteContents& suite) {
  SC_ASSIGN_OR_RETURN(const Instance instance, InstantiateStored(unit.code.model, test.inputs()));
  SC_ASSIGN_OR_RETURN(const Outcome outcome, ParseOutcome(test.outcome()));
  return TestWriter(unit, test, finding, suite, instance, outcome).Run();
}

CTest WriteRetiredTest(const std::string& name, const std::string& reason) {
  const std::string message = StrCat("It is retired: ", reason, ". See `seacoral accept'.");
  return {.name = name,
          .text = StrCat("static void ", name, "(void)\n",
                         Body({{StrCat("sc_fail(\"%s\", ", CStringLiteral(message), ");")}})),
          .table_entry = StrCat("{\"", name, "\", ", name, ", SC_RETURNS, NULL}")};
}

}  // namespace seacoral
