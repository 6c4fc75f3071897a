#include "lib/c/export/c_test.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/export/test_comment.h"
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

constexpr std::array kExits = {"exit", "_exit", "_Exit", "err", "errx", "verr", "verrx", "error"};

void Append(TestLines more, TestLines& statements) {
  std::ranges::move(more, std::back_inserter(statements));
}

class TestWriter {
 public:
  TestWriter(const CUnit& unit, const pb::Finding* finding, const std::string& name,
             const Instance& instance, const Outcome& outcome)
      : unit_(unit),
        code_(unit.code),
        model_(unit.code.model),
        finding_(finding),
        names_(unit, instance, name),
        outcome_(outcome) {}

  CTest Run() const {
    StepsBySource steps;
    AddInputSteps(names_, &steps);
    if (IsChecked()) AddOutcomeSteps(names_, outcome_, &steps);

    CTest written = {.name = names_.test(), .may_exit = MayExit()};
    TestSteps& own = steps[code_.entry.source];
    for (const auto& [source, part] : steps) {
      if (source != code_.entry.source) Delegate(source, part, own, written);
    }
    TestLines set_up = SetUpLines(names_);
    if (code_.has_init()) set_up.insert(set_up.begin(), {code_.init.name + "();"});
    if (!set_up.empty() && IsChecked() && outcome_.blocks_gained.has_value())
      set_up.emplace_back("sc_count_blocks();");
    TestLines arrange = std::move(own.create);
    for (TestLines lines : {own.declare, RegisterLines(unit_, outcome_), own.arrange,
                            InterruptLines(unit_, names_.instance()), set_up})
      Append(std::move(lines), arrange);

    TestLines act = AllocationLines(names_);
    const bool fails_allocations = !act.empty();
    Append(Call(own.check), act);
    if (fails_allocations && code_.has_oracle()) act.emplace_back("sc_fail_allocations(0, 0);");
    if (IsChecked()) Append(InteractionChecks(code_, outcome_), own.check);
    if (BreaksContract()) {
      own.check.emplace_back(StrCat("sc_note_violation(", CStringLiteral(finding_->file()), ", ",
                                    finding_->line(), ", ", CStringLiteral(finding_->explanation()),
                                    ");"));
    }
    written.paragraphs = {arrange, act, own.check};
    if (finding_ != nullptr) written.finding = FindingEntry();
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

  bool MayExit() const {
    if (finding_ != nullptr) return false;
    const bool can =
        std::ranges::any_of(code_.stubs, &Stub::never_returns) ||
        std::ranges::find_first_of(code_.external_calls, kExits) != code_.external_calls.end();
    return outcome_.exit_status.has_value() || (outcome_.varies && can);
  }

  // Writes another source's part as functions of that source, which the test calls.
  void Delegate(uint32_t source, const TestSteps& part, TestSteps& own, CTest& test) const {
    const auto stem = [](const CSource& one) {
      return Identifier(std::filesystem::path(one.path).stem());
    };
    std::string where = stem(code_.sources[source]);
    if (std::ranges::count(code_.sources, where, stem) > 1) StrAppend(&where, "_", source + 1);
    std::string text;
    for (const TestLine& declaration : part.declare) StrAppend(&text, "\n", declaration.code, "\n");
    const auto add = [&](const char* verb, const TestLines& lines, TestLines& calls) {
      if (lines.empty()) return;
      const std::string function = StrCat(verb, "_", where, "_for_", test.name);
      StrAppend(&test.heading, "void ", function, "(void);\n");
      StrAppend(&text, "\nvoid ", function, "(void)\n{\n", BodyText(PlainDialect(), {lines}));
      calls.emplace_back(function + "();");
    };
    add("create", part.create, own.create);
    add("set", part.arrange, own.arrange);
    add("check", part.check, own.check);
    if (!text.empty()) test.elsewhere[code_.sources[source].path] = text;
  }

  TestLines Call(TestLines& checks) const {
    std::vector<std::string> arguments = names_.Arguments();
    const std::string call = StrCat(CalledName(unit_), "(", absl::StrJoin(arguments, ", "), ")");
    if (MayExit()) {
      return {{outcome_.exit_status.has_value()
                   ? StrCat("SC_CHECK_EXITS(", call, ", ", *outcome_.exit_status, ");")
                   : StrCat("SC_MAY_EXIT(", call, ");")}};
    }
    const bool has_result = model_.types[model_.result.type].kind != Type::kVoid;
    const auto on_result = [](const Outcome::Check& check) {
      return check.place.root == Outcome::Place::kResult;
    };
    bool uses_result = IsChecked() && std::ranges::any_of(outcome_.checks, on_result);
    if (code_.has_oracle() && !outcome_.exit_status.has_value() && !BreaksContract()) {
      if (has_result) arguments.push_back(names_.result());
      checks.emplace_back(StrCat("SC_CHECK_ORACLE(", code_.oracle.name, "(",
                                 absl::StrJoin(arguments, ", "), "));"));
      uses_result = true;
    }
    if (!has_result) return {{call + ";"}};
    const Spelling& spelling = model_.result.spelling;
    TestLines lines = {{StrCat(spelling.prefix.empty() ? "__auto_type " + names_.result()
                                                       : Declare(spelling, names_.result()),
                               " = ", call, ";")}};
    if (!uses_result) lines.emplace_back(StrCat("(void)", names_.result(), ";"));
    return lines;
  }

  std::string FindingEntry() const {
    const std::string signs = BreaksContract() && outcome_.exit_status.has_value()
                                  ? StrCat("exited with status ", *outcome_.exit_status, ".")
                                  : std::string(KindNamed(finding_->kind()).signs);
    return absl::Substitute("SC_FINDING($0, $1, $2)", names_.test(),
                            finding_->kind() == "timeout" ? 1 : 0, CStringLiteral(signs));
  }

  const CUnit& unit_;
  const UnitCode& code_;
  const InputModel& model_;
  const pb::Finding* finding_;
  const TestNames names_;
  const Outcome& outcome_;
};

}  // namespace

std::string CTest::Text(const Dialect& dialect, const std::string& subject) const {
  return StrCat(heading, absl::Substitute(dialect.head, name, subject),
                BodyText(dialect, paragraphs));
}

absl::StatusOr<CTest> WriteCTest(const CUnit& unit, const pb::Test& test,
                                 const pb::Finding* finding, const SuiteContents& suite) {
  SC_ASSIGN_OR_RETURN(const Instance instance, InstantiateStored(unit.code.model, test.inputs()));
  SC_ASSIGN_OR_RETURN(const Outcome outcome, ParseOutcome(test.outcome()));
  CTest written = TestWriter(unit, finding, suite.names.at(test.id()), instance, outcome).Run();
  StrAppend(&written.heading, written.heading.empty() ? "" : "\n",
            TestComment(unit.description, test, outcome, finding, suite));
  return written;
}

std::string CalledName(const CUnit& unit) {
  return unit.code.entry.name + (unit.variadics && unit.variadics->list ? "_with_list" : "");
}

CTest WriteRetiredTest(const std::string& name, const std::string& reason) {
  const std::string message = StrCat("It is retired: ", reason, ". See `seacoral accept'.");
  return {.name = name,
          .paragraphs = {{{StrCat("sc_fail(NULL, 0, \"%s\", ", CStringLiteral(message), ");")}}}};
}

}  // namespace seacoral
