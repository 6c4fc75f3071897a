// WM: weak mutation. A mutant's label is met where its value differs from the original's, or where
// it would fault and the original does not.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/criteria/labeller.h"
#include "lib/c/program/criteria/probes.h"

namespace seacoral {
namespace {

using Symbols = std::vector<std::string>;

// The operators that this one is swapped among, itself included.
Symbols FamilyOf(const std::string& symbol) {
  for (const Symbols& family : {Symbols{"+", "-", "*", "/"}, Symbols{"<<", ">>"},
                                Symbols{"<", "<=", ">", ">="}, Symbols{"==", "!="}}) {
    if (std::ranges::count(family, symbol) > 0) return family;
  }
  return {};
}

std::string Change(const Operand& left, const std::string& from, const std::string& to,
                   const Operand& right) {
  return absl::Substitute("$0 $1 $3 becomes $0 $2 $3", left.text, from, to, right.text);
}

// Two NaNs are one value, and the two zeros are not.
std::string RealsDiffer(const std::string& a, const std::string& b) {
  return absl::Substitute(
      "(($0 != $1) & (($0 == $0) | ($1 == $1))) | (($0 == 0) & ($1 == 0) & (1 / $0 != 1 / $1))", a,
      b);
}

// The mutant is computed without a sign, or with a divisor of 1, so that it cannot fault.
std::string IntegerDiffers(const Operation& operation, const std::string& symbol) {
  const Scalar& type = operation.type;
  const std::string faults = WouldFault(operation, symbol);
  std::string mutant = absl::Substitute("($0)$1 $2 ($0)$3", type.unsigned_name, Left(operation),
                                        symbol, Right(operation));
  if (symbol == "/" && !faults.empty()) {
    mutant = absl::Substitute("$0 / ($1)((($2)$3 & (($2)$4 - 1)) | ($2)$4)", Left(operation),
                              type.name, type.unsigned_name, Right(operation), faults);
  } else if (symbol == "/" || symbol == ">>") {
    mutant = absl::StrCat(Left(operation), " ", symbol, " ", Right(operation));
  }
  return absl::Substitute("$0(($1)($2) != ($1)$3)", faults.empty() ? "" : faults + " | ",
                          type.unsigned_name, mutant, Result(operation));
}

std::string Differs(uint32_t site, const Operation& operation, const std::string& symbol) {
  if (operation.is_comparison) {
    return absl::StrCat(
        Compare(site, operation.left.type, Left(operation), symbol, Right(operation)),
        " != ", Result(operation));
  }
  if (operation.type.is_integer()) return IntegerDiffers(operation, symbol);
  return RealsDiffer(absl::Substitute("($0 $1 $2)", Left(operation), symbol, Right(operation)),
                     Result(operation));
}

// AOR and ROR.
void SwapOperator(const Operation& operation, Labeller& labeller) {
  const char* assigns = operation.form == Operation::Form::kUpdate ? "=" : "";
  for (const std::string& symbol : FamilyOf(operation.symbol)) {
    if (symbol == operation.symbol) continue;
    const uint32_t site = labeller.AddSite(
        operation.token, operation.place,
        Change(operation.left, operation.symbol + assigns, symbol + assigns, operation.right));
    labeller.probes().After(operation, When(site, Differs(site, operation, symbol)));
  }
}

void DropMinus(const Operation& negation, Labeller& labeller) {
  const uint32_t site = labeller.AddSite(negation.token, negation.place,
                                         absl::Substitute("-$0 becomes $0", negation.left.text));
  const char* differs = negation.type.is_integer() ? "$0 != $1" : "$0 == $0";
  labeller.probes().After(negation,
                          When(site, absl::Substitute(differs, Left(negation), Result(negation))));
}

// COR: the two operators differ where their operands do. A skipped operand that is not harmless
// would have the mutant fault, or do something that the original does not.
void SwapConnective(const Connective& connective, Labeller& labeller) {
  const bool is_and = connective.is_and;
  const uint32_t site = labeller.AddSite(
      connective.token, connective.place,
      Change(connective.left, is_and ? "&&" : "||", is_and ? "||" : "&&", connective.right));
  std::string skipped = Hit(site);
  if (connective.guard) {
    const std::string opposes = absl::StrCat(is_and ? "(" : "!(", connective.right.code, ")");
    skipped = absl::Substitute("(($0) ? $1 : $2)", *connective.guard, When(site, opposes), skipped);
  }
  const char* if_decisive = is_and ? ") || ($0, 0))" : ") && ($0, 1))";
  labeller.Surround(connective.left.span, "((", absl::Substitute(if_decisive, skipped));
  labeller.Surround(connective.right.span, "((", absl::Substitute(if_decisive, Hit(site)));
}

void TakeAbsolute(const Operation& read, Labeller& labeller) {
  const uint32_t site =
      labeller.AddSite(read.token, read.place, absl::Substitute("$0 becomes abs($0)", read.text));
  labeller.probes().Before(read, When(site, Compare(site, read.type, Left(read), "<", "0")));
}

}  // namespace

absl::Status LabelMutants(const Body& body, Labeller& labeller) {
  for (const Operation& operation : body.details.operations) {
    if (operation.form == Operation::Form::kNegation) {
      DropMinus(operation, labeller);
    } else if (!operation.is_step) {
      SwapOperator(operation, labeller);
    }
  }
  for (const Connective& connective : body.details.connectives)
    SwapConnective(connective, labeller);
  for (const Operation& read : body.details.reads) TakeAbsolute(read, labeller);
  return absl::OkStatus();
}

}  // namespace seacoral
