#include "lib/c/program/criteria/probes.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace seacoral {
namespace {

using Form = Operation::Form;

constexpr std::array<std::pair<const char*, const char*>, 6> kRelations = {
    {{"==", "eq"}, {"!=", "ne"}, {"<", "lt"}, {"<=", "le"}, {">", "gt"}, {">=", "ge"}}};

std::string Name(const char* role, const Operation& operation) {
  return absl::StrCat("sc_", role, "_", operation.id);
}

std::string NameOf(const Scalar& type) { return type.name.empty() ? "void *" : type.name; }

std::string ValueOf(const Scalar& type, const std::string& name) {
  return type.cast.empty() ? name : absl::StrCat("(", type.cast, name, ")");
}

// What goes before a parenthesized value to put it in a variable.
std::string Into(const Scalar& type, const std::string& name) {
  return type.kind == Scalar::Kind::kPointer ? absl::StrCat(name, " = (", NameOf(type), ")(")
                                             : absl::StrCat(name, " = (");
}

}  // namespace

void Probes::AddVariable(const std::string& type, const std::string& name) {
  absl::StrAppend(&declarations_, " ", type, " ", name, " = 0;");
}

void Probes::Declare(const Scalar& type, const std::string& name) {
  absl::StrAppend(&declarations_, " ", NameOf(type), " ", name, ";");
}

void Probes::OnEntry(const std::string& probe) { absl::StrAppend(&entry_, " ", probe, ";"); }

void Probes::Before(const Operation& operation, const std::string& probe) {
  Probed& probed = probed_[operation.id];
  probed.operation = &operation;
  absl::StrAppend(&probed.before, probe, ", ");
}

void Probes::After(const Operation& operation, const std::string& probe) {
  Probed& probed = probed_[operation.id];
  probed.operation = &operation;
  absl::StrAppend(&probed.after, probe, ", ");
}

Wrap Probes::Keep(const Operand& operand, const std::string& name, const std::string& probes) {
  Declare(operand.type, name);
  return {operand.span, "(" + Into(operand.type, name),
          absl::StrCat("), ", probes, ValueOf(operand.type, name), ")")};
}

// Operands keep Clang's order, in which a compound assignment starts on its right.
Wrap Probes::Rewrite(const Probed& probed, std::vector<Wrap>& values) {
  const Operation& operation = *probed.operation;
  Wrap wrap{.span = operation.span,
            .before = operation.form == Form::kIndex ? "(*(" : "(",
            .after = probed.before,
            .anchor = operation.token};
  const auto take = [&](const Operand& operand, const char* role) {
    Declare(operand.type, Name(role, operation));
    wrap.parts.push_back({operand.span, Into(operand.type, Name(role, operation)), "),"});
  };
  const bool is_update = operation.form == Form::kUpdate;
  if (!is_update) take(operation.left, "left");
  if (operation.form != Form::kNegation && !operation.is_step) take(operation.right, "right");
  if (is_update) take(operation.left, "left");
  if (is_update && operation.target.front().starts_with(kUnchecked)) {
    wrap.parts.back().before += kUnchecked;
  }

  const std::string computed =
      operation.form == Form::kNegation
          ? "-" + Left(operation)
          : absl::StrCat(Left(operation), " ", operation.symbol, " ", Right(operation));
  if (operation.form == Form::kIndex) {
    absl::StrAppend(&wrap.after, computed, "))");
    return wrap;
  }
  Declare(operation.type, Name("result", operation));
  absl::StrAppend(&wrap.after, Into(operation.type, Name("result", operation)), computed, "), ",
                  probed.after);
  for (size_t i = 0; i < operation.target.size(); ++i) {
    wrap.after += operation.target[i];
    if (i == operation.held.size()) break;
    const std::string name = absl::StrCat(Name("part", operation), "_", i);
    values.push_back(Keep(operation.held[i], name, ""));
    wrap.after += ValueOf(operation.held[i].type, name);
  }
  absl::StrAppend(&wrap.after, is_update ? " = " : "", Result(operation),
                  operation.is_postfix ? ", " + Left(operation) : "", ")");
  return wrap;
}

void Probes::Write(Span body, std::vector<Wrap>& wraps) {
  std::vector<Wrap> all;
  std::vector<Wrap> values;
  for (const auto& [id, probed] : probed_) {
    const Operation& operation = *probed.operation;
    if (operation.form == Form::kValue) {
      values.push_back(Keep(operation.left, Name("left", operation), probed.before));
    } else {
      all.push_back(Rewrite(probed, values));
    }
  }
  std::ranges::move(values, std::back_inserter(all));
  std::ranges::move(wraps, std::back_inserter(all));
  if (!declarations_.empty() || !entry_.empty()) {
    all.push_back({body, absl::StrCat("{", declarations_, entry_), "}"});
  }
  wraps = std::move(all);
}

std::string Left(const Operation& operation) {
  return ValueOf(operation.left.type, Name("left", operation));
}

std::string Right(const Operation& operation) {
  return operation.is_step ? "1" : ValueOf(operation.right.type, Name("right", operation));
}

std::string Result(const Operation& operation) {
  return ValueOf(operation.type, Name("result", operation));
}

std::string Evaluate(const Operation& operation, const std::string& code) {
  const std::string left = Into(operation.left.type, Name("left", operation));
  if (operation.form == Form::kValue) return absl::StrCat(left, code, ")");
  return absl::StrCat(left, operation.left.code, "), ",
                      Into(operation.right.type, Name("right", operation)), operation.right.code,
                      ")");
}

std::string Hit(uint32_t site) { return absl::Substitute("SC_HIT(SC_LABEL($0))", site); }

std::string When(uint32_t site, const std::string& predicate) {
  return absl::Substitute("SC_WHEN($0) $1 SC_NEHW($0)", site, predicate);
}

const char* RelationName(const std::string& symbol) {
  for (const auto& [known, name] : kRelations) {
    if (symbol == known) return name;
  }
  return nullptr;
}

std::string Compare(uint32_t site, const Scalar& type, const std::string& left,
                    const std::string& relation, const std::string& right) {
  if (type.hook_kind.empty()) return absl::Substitute("($0 $1 $2)", left, relation, right);
  return absl::Substitute(
      "(SC_LEFT($0, $1) $2 SC_OPERAND_END $3 SC_RIGHT($0, $1, $4) $5 SC_OPERAND_END)", site,
      type.hook_kind, left, relation, RelationName(relation), right);
}

std::string Equals(uint32_t site, const Scalar& type, const std::string& value,
                   const Constant& constant) {
  return Compare(site, type, value, "==", absl::StrCat("(", type.name, ")", constant.code));
}

}  // namespace seacoral
