#include "lib/c/program/ast/decisions.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "lib/c/program/ast/guard.h"
#include "lib/c/program/ast/types.h"
#include "lib/c/program/criteria/probes.h"
#include "llvm/ADT/StringExtras.h"

namespace seacoral {
namespace {

using clang::Expr;
using llvm::dyn_cast;

// A case's value, which the switch converts to the type of its subject.
std::string CaseValue(const llvm::APSInt& value) {
  if (value.getBitWidth() > 64) return llvm::toString(value, 10) + "wb";
  if (value.isRepresentableByInt64() && llvm::isInt<32>(value.getExtValue())) {
    return absl::StrCat(value.getExtValue());
  }
  return absl::StrCat(value.getZExtValue(), "ULL");
}

}  // namespace

const char* OperandKind(clang::QualType type) {
  const auto* builtin = type->getAs<clang::BuiltinType>();
  switch (builtin != nullptr ? builtin->getKind() : clang::BuiltinType::Void) {
    case clang::BuiltinType::Int:
      return "int";
    case clang::BuiltinType::UInt:
      return "uint";
    case clang::BuiltinType::Long:
    case clang::BuiltinType::LongLong:
      return "long";
    case clang::BuiltinType::ULong:
    case clang::BuiltinType::ULongLong:
      return "ulong";
    case clang::BuiltinType::Float:
      return "float";
    case clang::BuiltinType::Double:
      return "double";
    default:
      return nullptr;
  }
}

std::optional<bool> Fold(const Expr& expression, const clang::ASTContext& context) {
  if (expression.getType()->isIntegerType()) {
    Expr::EvalResult result;
    if (!expression.EvaluateAsInt(result, context)) return std::nullopt;
    return result.Val.getInt().getBoolValue();
  }
  bool truth = false;
  if (expression.HasSideEffects(context) ||
      !expression.EvaluateAsBooleanCondition(truth, context)) {
    return std::nullopt;
  }
  return truth;
}

bool DecisionReader::IsLabelled(clang::SourceLocation location) const {
  return source_.IsUserSpelled(location) && !source_.AnnotationAt(location);
}

bool DecisionReader::IsLogical(const Expr& expression) const {
  const Expr* bare = expression.IgnoreParenImpCasts();
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(bare)) {
    return unary->getOpcode() == clang::UO_LNot && IsLogical(*unary->getSubExpr()) &&
           IsLabelled(unary->getOperatorLoc());
  }
  const auto* binary = dyn_cast<clang::BinaryOperator>(bare);
  return binary != nullptr && binary->isLogicalOp() && binary->getType()->isScalarType() &&
         IsLabelled(binary->getOperatorLoc());
}

void DecisionReader::NoteJump(clang::SourceLocation from, clang::SourceLocation to) {
  jumps_.push_back({source_.IndexOf(from), source_.IndexOf(to)});
}

std::optional<Decision> DecisionReader::ReadDecision(const Expr& expression, bool keeps_value,
                                                     Operands& operands) const {
  Decision decision{.formula = ReadFormula(expression, operands)};
  if (operands.conditions.empty()) return std::nullopt;
  for (const Expr* condition : operands.conditions) {
    decision.conditions.push_back(ReadPredicate(*condition));
  }
  if (decision.formula.kind == Formula::Kind::kCondition) {
    // With any logical operator the value is 0 or 1, which hooks keep anyway.
    decision.conditions.front().keeps_value = keeps_value;
    decision.whole = decision.conditions.front();
  } else {
    decision.whole = ReadPredicate(expression);
  }
  return decision;
}

Formula DecisionReader::ReadFormula(const Expr& expression, Operands& operands) const {
  const Expr& bare = *expression.IgnoreParenImpCasts();
  Formula formula{.span = source_.SpanOf(bare)};
  const auto* unary = dyn_cast<clang::UnaryOperator>(&bare);
  const auto* binary = dyn_cast<clang::BinaryOperator>(&bare);
  if (const std::optional<bool> constant = Fold(expression, source_.context())) {
    formula.kind = *constant ? Formula::Kind::kTrue : Formula::Kind::kFalse;
    operands.constants.push_back(&expression);
  } else if (unary != nullptr && unary->getOpcode() == clang::UO_LNot &&
             IsLabelled(unary->getOperatorLoc())) {
    formula.kind = Formula::Kind::kNot;
    formula.operands.push_back(ReadFormula(*unary->getSubExpr(), operands));
  } else if (binary != nullptr && IsLogical(*binary)) {
    formula.kind = binary->getOpcode() == clang::BO_LAnd ? Formula::Kind::kAnd : Formula::Kind::kOr;
    formula.operands.push_back(ReadFormula(*binary->getLHS(), operands));
    formula.operands.push_back(ReadFormula(*binary->getRHS(), operands));
  } else {
    formula.condition = operands.conditions.size();
    operands.conditions.push_back(&expression);
  }
  return formula;
}

Predicate DecisionReader::ReadPredicate(const Expr& expression) const {
  const Expr& bare = *expression.IgnoreParenImpCasts();
  return {.span = source_.SpanOf(bare),
          .place = source_.PlaceOf(bare.getBeginLoc()),
          .text = source_.TextOf(bare),
          .code = source_.CodeOf(bare),
          .guard = WriteGuard(expression, jumps_, source_),
          .comparison = ReadComparison(bare),
          .is_integer = bare.getType().getAtomicUnqualifiedType()->isIntegerType()};
}

std::optional<ComparedOperands> DecisionReader::ReadComparison(const Expr& expression) const {
  const auto* binary = dyn_cast<clang::BinaryOperator>(&expression);
  if (binary == nullptr) return std::nullopt;
  const clang::QualType type = binary->getLHS()->getType();
  const char* kind = OperandKind(type);
  const char* relation = RelationName(binary->getOpcodeStr().str());
  if (kind == nullptr || relation == nullptr ||
      !source_.context().hasSameUnqualifiedType(type, binary->getRHS()->getType())) {
    return std::nullopt;
  }
  return ComparedOperands{source_.SpanOf(*binary->getLHS()), source_.SpanOf(*binary->getRHS()),
                          ArithmeticName(type, source_.context()), kind, relation};
}

std::optional<Switch> DecisionReader::ReadSwitch(const clang::SwitchStmt& choice) const {
  const Expr& subject = *choice.getCond();
  if (!IsLabelled(choice.getSwitchLoc()) || Fold(subject, source_.context())) return std::nullopt;
  Switch result{source_.SpanOf(subject), ArithmeticName(subject.getType(), source_.context())};
  Case fallback{source_.SpanOf(choice).last, source_.PlaceOf(choice.getSwitchLoc()),
                absl::StrCat(OperandText(subject), " matches no case"), "default"};
  for (const clang::SwitchCase* arm = choice.getSwitchCaseList(); arm != nullptr;
       arm = arm->getNextSwitchCase()) {
    if (llvm::isa<clang::DefaultStmt>(arm)) {
      fallback.position = source_.IndexOf(arm->getKeywordLoc());
      fallback.place = source_.PlaceOf(arm->getKeywordLoc());
    } else if (std::optional<Case> read = ReadCase(*llvm::cast<clang::CaseStmt>(arm), subject)) {
      result.cases.push_back(*std::move(read));
    }
  }
  result.cases.push_back(std::move(fallback));
  return result;
}

// Nothing for an empty range.
std::optional<Case> DecisionReader::ReadCase(const clang::CaseStmt& arm,
                                             const Expr& subject) const {
  const clang::ASTContext& context = source_.context();
  const auto value_of = [&](const Expr& bound) {
    return llvm::APSInt(
        bound.EvaluateKnownConstInt(context).extOrTrunc(context.getIntWidth(subject.getType())),
        !subject.getType()->isSignedIntegerOrEnumerationType());
  };
  const llvm::APSInt low = value_of(*arm.getLHS());
  const std::string name = OperandText(subject);
  Case result{source_.IndexOf(arm.getKeywordLoc()), source_.PlaceOf(arm.getKeywordLoc()),
              absl::StrCat(name, " == ", OperandText(*arm.getLHS())),
              absl::StrCat("case ", CaseValue(low))};
  if (!arm.caseStmtIsGNURange()) return result;
  const llvm::APSInt high = value_of(*arm.getRHS());
  if (high < low) return std::nullopt;
  result.text = absl::StrCat(OperandText(*arm.getLHS()), " <= ", name, " && ", name,
                             " <= ", OperandText(*arm.getRHS()));
  absl::StrAppend(&result.code, " ... ", CaseValue(high));
  return result;
}

// Text that reads rightly beside a comparison operator.
std::string DecisionReader::OperandText(const Expr& expression) const {
  const std::string text = source_.TextOf(expression);
  const bool binds_loosely = llvm::isa<clang::BinaryOperator, clang::AbstractConditionalOperator>(
      expression.IgnoreImpCasts());
  return binds_loosely ? absl::StrCat("(", text, ")") : text;
}

}  // namespace seacoral
