// When integer arithmetic faults, for RTE and WM.

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/criteria/probes.h"

namespace seacoral {
namespace {

using Causes = std::vector<std::string>;

bool IsSigned(const Operation& operation) { return operation.type.kind == Scalar::Kind::kSigned; }
bool MayBe(const Operand& operand, int64_t value) { return operand.value.value_or(value) == value; }

std::string IsLeast(const Operation& operation) {
  return absl::Substitute("($0 == -$1 - 1)", Left(operation), operation.type.greatest);
}

Causes DivisionFaults(const Operation& operation) {
  Causes causes;
  if (MayBe(operation.right, 0)) causes.push_back(absl::StrCat("(", Right(operation), " == 0)"));
  if (IsSigned(operation) && MayBe(operation.right, -1)) {
    causes.push_back(absl::Substitute("($0 & ($1 == -1))", IsLeast(operation), Right(operation)));
  }
  return causes;
}

Causes ShiftFaults(const Operation& operation, bool is_left) {
  const Scalar& type = operation.type;
  Causes causes;
  if (static_cast<uint64_t>(operation.right.value.value_or(-1)) >= type.bits) {
    causes.push_back(absl::Substitute("(($0)$1 >= $2U)", operation.right.type.unsigned_name,
                                      Right(operation), type.bits));
  }
  if (is_left && IsSigned(operation)) {
    // Whether a set bit is in the sign's place, or would reach it.
    causes.push_back(absl::Substitute("(($0)$1 >> (~$2 & $3) != 0)", type.unsigned_name,
                                      Left(operation), Right(operation), type.bits - 1));
  }
  return causes;
}

Causes Overflows(const Operation& operation, const std::string& symbol) {
  if (!IsSigned(operation)) return {};
  if (operation.form == Operation::Form::kNegation) return {IsLeast(operation)};
  const char* name = "mul";
  if (symbol != "*") name = symbol == "+" ? "add" : "sub";
  return {absl::Substitute("SC_OVERFLOWS($0, $1, $2, $3, $4)", name, operation.type.name,
                           Left(operation), Right(operation), operation.type.greatest)};
}

}  // namespace

std::string WouldFault(const Operation& operation, const std::string& symbol) {
  Causes causes;
  if (symbol == "/" || symbol == "%") {
    causes = DivisionFaults(operation);
  } else if (symbol == "<<" || symbol == ">>") {
    causes = ShiftFaults(operation, symbol == "<<");
  } else {
    causes = Overflows(operation, symbol);
  }
  return causes.empty() ? "" : absl::StrCat("(", absl::StrJoin(causes, " | "), ")");
}

}  // namespace seacoral
