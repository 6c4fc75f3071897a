#include "lib/c/export/c_notation.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "lib/c/export/c_values.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/instance.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/types.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Holder = Instance::Holder;
using Leaf = Instance::Leaf;
using Strings = std::vector<std::string>;

bool IsIdentifier(const std::string& name) {
  return std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

std::string RootText(const std::string& name) {
  return IsIdentifier(name) ? name : CStringLiteral(name);
}
std::string GlobalText(const std::string& name) { return "::" + RootText(name); }

class Writer {
 public:
  Writer(const pb::InputModel& model, const Instance& instance)
      : model_(model), instance_(instance), names_(instance.holders.size()) {}

  TestText Run(const pb::COutcome& outcome) && {
    for (size_t holder = 0; holder < names_.size(); ++holder) {
      const Holder& own = instance_.holders[holder];
      if (own.kind == Holder::Kind::kObject) {
        names_[holder] = Lvalue(own.owner.holder, instance_.at(own.owner).path);
      } else {
        names_[holder] = own.kind == Holder::Kind::kGlobal
                             ? GlobalText(model_.globals(own.index).name())
                             : RootText(model_.parameters(own.index).name());
      }
    }
    for (size_t holder = 0; holder < names_.size(); ++holder) {
      if (instance_.holders[holder].kind != Holder::Kind::kObject) Variable(holder);
    }
    Results(outcome);
    return std::move(text_);
  }

 private:
  std::string Lvalue(size_t holder, const std::string& path) const {
    const Holder& own = instance_.holders[holder];
    const bool is_one =
        own.kind == Holder::Kind::kObject && model_.types(own.type).extent() == pb::Type::ONE;
    return names_[holder] + (is_one && path.starts_with("[0].") ? "->" + path.substr(4) : path);
  }

  // In braces, since the pointer that led to it may have changed.
  std::string Block(uint32_t object) const {
    const std::string& name = names_[instance_.objects.at(object)];
    return IsIdentifier(name) ? name : StrCat("{", name, "}");
  }

  std::string Address(const pb::CInputs::Pointer& pointer) const {
    if (pointer.has_function()) return "function " + pointer.function();
    return StrCat("&",
                  pointer.has_global() ? GlobalText(pointer.global()) : Block(pointer.object()),
                  "[", pointer.offset(), "]");
  }

  void Variable(size_t holder) {
    const Holder& own = instance_.holders[holder];
    const size_t before = text_.inputs.size();
    const bool is_listed =
        own.kind == Holder::Kind::kParameter || IsOfProgram(model_.globals(own.index));
    Values(holder, is_listed);
    if (is_listed && text_.inputs.size() == before)
      text_.inputs.push_back({names_[holder] + " = {}"});
  }

  void Values(size_t holder, bool shows_zero) {
    const Holder& own = instance_.holders[holder];
    std::set<std::string> paths;
    for (const pb::CInputs::Slot& slot : *SlotsOf(model_, own, &inputs_)) paths.insert(slot.path());
    for (const Leaf& leaf : own.leaves) {
      const pb::Type& type = model_.types(leaf.type);
      const bool is_value = leaf.role != Leaf::Role::kBlock && leaf.role != Leaf::Role::kUnion;
      if (leaf.role == Leaf::Role::kUnion ||
          !(paths.contains(leaf.path) || (shows_zero && is_value && leaf.path.empty())))
        continue;
      const std::string start = Lvalue(holder, leaf.path) + " = ";
      if (leaf.role != Leaf::Role::kPointer) {
        text_.inputs.push_back({start + (is_value ? ScalarText(type, leaf.bits) : "{}")});
      } else if (!leaf.owns) {
        text_.inputs.push_back(
            {start + (leaf.target.has_value() ? Address(*leaf.target) : "NULL")});
      } else if (const size_t object = instance_.objects[leaf.target->object()];
                 type.extent() == pb::Type::STRING) {
        text_.inputs.push_back({start + CStringLiteral(TextOf(instance_.holders[object]))});
      } else {
        text_.inputs.push_back({StrCat(start, "new[", instance_.holders[object].length, "]")});
        Values(object, false);
      }
    }
  }

  std::string Expectation(const pb::COutcome::Check& check) const {
    if (check.has_bits()) return " == " + ScalarText(model_.types(check.type()), check.bits());
    if (check.has_text()) return " == " + CStringLiteral(check.text());
    if (check.has_pointer()) return " == " + Address(check.pointer());
    return check.is_null() ? " == NULL" : " != NULL";
  }

  void Results(const pb::COutcome& outcome) {
    const auto add = [&](const auto&... parts) { text_.results.push_back({StrCat(parts...)}); };
    if (outcome.has_exit_status()) add("exits with ", outcome.exit_status());
    if (outcome.varies()) add("results vary");
    for (const pb::COutcome::Check& check : outcome.checks()) {
      if (!check.has_place()) {  // It was read, and is about something that the code has lost.
        add(check.text());
        continue;
      }
      const pb::COutcome::Place& place = check.place();
      std::string root = place.has_global() ? GlobalText(place.global()) : "return";
      if (place.has_object()) root = Block(place.object());
      add(place.before(), root, place.after(), Expectation(check));
    }
    for (const uint32_t object : outcome.freed()) add("frees ", Block(object));
    for (const std::string& call : outcome.calls()) add("calls ", call);
    if (outcome.has_more_calls()) add("makes more calls");
    for (const pb::COutcome::Access& access : outcome.accesses()) {
      add(absl::StrFormat("%s 0x%08X: 0x%X, size %d, times %d",
                          access.is_write() ? "writes" : "reads", access.address(), access.value(),
                          access.size(), access.count()));
    }
    if (outcome.has_more_accesses()) add("makes more accesses");
  }

  const pb::InputModel& model_;
  const Instance& instance_;
  pb::CInputs inputs_ = instance_.inputs;
  Strings names_;  // By holder.
  TestText text_;
};

// The tolerance is that of the exported tests.
bool AreNear(absl::string_view expected, absl::string_view actual) {
  const size_t start = expected.find(" == ") + 4;
  if (start < 4 || !absl::StartsWith(actual, expected.substr(0, start)) ||
      expected.find_first_of(".e", start) == absl::string_view::npos)
    return false;
  pb::Type real;
  real.set_kind(pb::Type::FLOAT);
  real.set_size(sizeof(long double));
  const std::optional<std::string> a = ScalarBits(real, expected.substr(start));
  const std::optional<std::string> b = ScalarBits(real, actual.substr(start));
  return a.has_value() && b.has_value() &&
         std::abs(ToReal(*a) - ToReal(*b)) <=
             (expected.back() == 'f' ? 1e-5 : 1e-12) * std::max(1.0L, std::abs(ToReal(*a)));
}

Strings CallsAmong(Strings lines) {
  std::erase_if(lines, [](const std::string& line) { return !line.starts_with("calls "); });
  return lines;
}

class CNotation : public Notation {
 public:
  explicit CNotation(const pb::CUnit& unit) : unit_(unit) {}

  absl::StatusOr<TestText> Write(const pb::Test& test) const override {
    pb::CInputs inputs;
    pb::COutcome outcome;
    if (!inputs.ParseFromString(test.inputs()) || !outcome.ParseFromString(test.outcome())) {
      return absl::DataLossError(StrCat("the stored test ", test.id(), " is malformed"));
    }
    SC_ASSIGN_OR_RETURN(const Instance instance, Instantiate(unit_.model(), inputs));
    return Writer(unit_.model(), instance).Run(outcome);
  }

  absl::StatusOr<pb::Test> Read(const TestText& text) const override {
    return ReadCTest(unit_.model(), text);
  }

  bool ReadsExactly(const TestText& text) const override {
    return ReadsCTestExactly(unit_.model(), text);
  }

  std::set<std::string> Stubs() const override {
    std::set<std::string> names;
    for (const pb::Stub& stub : unit_.stubs()) names.insert(stub.name());
    return names;
  }

  std::set<std::string> StubsIn(const TestText& text) const override {
    std::set<std::string> names;
    const auto note = [&](const auto& lines, absl::string_view before, absl::string_view after) {
      for (const TestText::Line& line : lines) {
        absl::string_view rest = line.text;
        if (absl::ConsumePrefix(&rest, before) && absl::StrContains(rest, after)) {
          names.emplace(rest.substr(0, rest.find(after)));
        }
      }
    };
    note(text.inputs, "::sc_", "_answers[");
    note(text.results, "calls ", "(");
    return names;
  }

  void CancelOut(Strings& expected, Strings& actual) const override {
    const bool is_inexact = std::ranges::any_of(unit_.external_calls(), IsInexactMath);
    const bool expects_nothing = std::ranges::count(expected, "results vary") > 0;
    const Strings old_calls = CallsAmong(expected);
    const Strings new_calls = CallsAmong(actual);
    std::erase_if(expected, [&](const std::string& line) {
      const auto same = std::ranges::find_if(actual, [&](const std::string& other) {
        return line == other || (is_inexact && AreNear(line, other));
      });
      if (same == actual.end()) return expects_nothing;
      actual.erase(same);
      return true;
    });
    if (expects_nothing) {
      actual.clear();
    } else if (expected.empty() && actual.empty() && old_calls != new_calls &&
               !unit_.has_unordered_calls()) {
      expected = old_calls;
      actual = new_calls;
    }
  }

 private:
  const pb::CUnit& unit_;
};

}  // namespace

std::unique_ptr<Notation> MakeCNotation(const pb::CUnit& unit) {
  return std::make_unique<CNotation>(unit);
}

}  // namespace seacoral
