#include "lib/c/program/ast/vocabulary.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "clang/AST/Expr.h"
#include "lib/c/program/ast/body.h"
#include "seacoral/model/path.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

// Empty if the expression is about no one thing.
std::string SubjectOf(const Expr& expression) {
  const Expr& node = *expression.IgnoreParenCasts();
  if (const clang::VarDecl* variable = VariableNamedBy(node)) return variable->getName().str();
  if (const auto* member = dyn_cast<clang::MemberExpr>(&node))
    return member->getMemberDecl()->getName().str();
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node))
    return SubjectOf(*element->getBase());
  if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    return callee != nullptr ? callee->getName().str() + "()" : "";
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
    const bool keeps = unary->getOpcode() == clang::UO_Deref ||
                       unary->getOpcode() == clang::UO_AddrOf || unary->isIncrementDecrementOp();
    return keeps ? SubjectOf(*unary->getSubExpr()) : "";
  }
  const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
  const bool keeps = binary != nullptr && (binary->isAssignmentOp() || binary->isBitwiseOp() ||
                                           binary->getType()->isPointerType());
  return keeps ? SubjectOf(*binary->getLHS()) : "";
}

// Whether the same text would mean the same in another function.
bool MeansTheSameAnywhere(const Expr& expression) {
  return !AnyNode(expression, [](const Stmt& node) {
    const auto* name = dyn_cast<clang::DeclRefExpr>(&node);
    return name != nullptr && (!llvm::isa<clang::EnumConstantDecl>(name->getDecl()) ||
                               name->getDecl()->getParentFunctionOrMethod() != nullptr);
  });
}

class VocabularyReader {
 public:
  VocabularyReader(const clang::FunctionDecl& function, const Source& source)
      : function_(function), source_(source) {}

  Vocabulary Read() && {
    ForEachNode(*function_.getBody(), [&](const Stmt& node) { Note(node); });
    return std::move(words_);
  }

 private:
  using Use = Vocabulary::Constant::Use;

  std::optional<int64_t> ValueOf(const Expr& expression) const {
    clang::Expr::EvalResult result;
    const Span span = source_.SpanOf(expression);
    if (!IsShort(span) || !expression.EvaluateAsInt(result, source_.context())) return std::nullopt;
    return result.Val.getInt().extOrTrunc(64).getSExtValue();
  }

  // Returns whether the expression is a named constant.
  bool NoteName(const std::string& subject, const Expr& constant, int64_t value, Use use) {
    const std::string text = source_.TextOf(constant);
    const absl::string_view name = absl::StripPrefix(text, "-");
    const bool is_name = !name.empty() && !absl::ascii_isdigit(name[0]) &&
                         std::ranges::all_of(name, IsNamePart) && MeansTheSameAnywhere(constant);
    if (is_name) words_.constants[subject].insert({text, value, use});
    return is_name;
  }

  // The subject is given this value, or is compared or masked with it.
  void Relate(const std::string& subject, const Expr& other, Use use) {
    if (subject.empty()) return;
    const Expr& node = *other.IgnoreParenImpCasts();
    if (const std::optional<int64_t> value = ValueOf(node)) {
      words_.numbers.insert(*value);
      if (use == Use::kFlag) words_.masked.insert(subject);
      if (llvm::isa<clang::CharacterLiteral>(node) && absl::ascii_isprint(*value))
        words_.characters.insert(subject);
      // A macro that has no parentheses around it cannot be joined with more.
      const bool is_bare = llvm::isa<clang::BinaryOperator>(other.IgnoreImpCasts());
      if (NoteName(subject, node, *value, is_bare ? Use::kValue : use)) return;
    }
    const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
    const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&node)) {
      Relate(subject, *choice->getTrueExpr(), use);
      Relate(subject, *choice->getFalseExpr(), use);
    } else if (unary != nullptr && unary->getOpcode() == clang::UO_Not) {
      Relate(subject, *unary->getSubExpr(), Use::kFlag);
    } else if (binary != nullptr && binary->getOpcode() == clang::BO_Or) {
      Relate(subject, *binary->getLHS(), Use::kFlag);
      Relate(subject, *binary->getRHS(), Use::kFlag);
    }
  }

  void Assign(const std::string& subject, const Expr& value) {
    Relate(subject, value, Use::kValue);
    const std::string source = SubjectOf(value);
    if (!subject.empty() && !source.empty() && source != subject)
      words_.copies.emplace(subject, source);
  }

  void NoteOperator(const clang::BinaryOperator& binary) {
    const Expr& left = *binary.getLHS();
    const Expr& right = *binary.getRHS();
    if (binary.getOpcode() == clang::BO_Assign) return Assign(SubjectOf(left), right);
    const bool masks = clang::BinaryOperator::isBitwiseOp(
        binary.isCompoundAssignmentOp()
            ? clang::BinaryOperator::getOpForCompoundAssignment(binary.getOpcode())
            : binary.getOpcode());
    if (!masks && !binary.isComparisonOp()) return;
    const Use use = masks ? Use::kFlag : binary.isRelationalOp() ? Use::kBound : Use::kValue;
    Relate(SubjectOf(left), right, use);
    Relate(SubjectOf(right), left, use);
  }

  void NoteCall(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    for (unsigned i = 0; i < call.getNumArgs(); ++i) {
      const Expr& argument = *call.getArg(i);
      const clang::QualType pointee = argument.getType()->getPointeeType();
      if (!pointee.isNull() && !pointee.isConstQualified())
        words_.written.insert(SubjectOf(argument));
      const clang::FunctionDecl* defined = callee != nullptr ? callee->getDefinition() : nullptr;
      if (defined != nullptr && i < defined->getNumParams())
        Assign(defined->getParamDecl(i)->getName().str(), argument);
    }
  }

  void NoteRegister(const Expr& lvalue) {
    clang::Expr::EvalResult result;
    if (!lvalue.getType().isVolatileQualified() || !lvalue.getType()->isIntegerType() ||
        lvalue.refersToBitField() || !MeansTheSameAnywhere(lvalue) ||
        !lvalue.EvaluateAsLValue(result, source_.context()) || result.Val.getLValueBase())
      return;
    const uint64_t size = source_.context().getTypeSizeInChars(lvalue.getType()).getQuantity();
    words_.registers.emplace(std::pair(result.Val.getLValueOffset().getQuantity(), size),
                             source_.TextOf(*lvalue.IgnoreParens()));
  }

  void Note(const Stmt& node) {
    if (const Expr* target = WrittenBy(node)) {
      words_.written.insert(SubjectOf(*target));
      NoteRegister(*target);
    }
    if (const clang::VarDecl* variable = VariableNamedBy(node);
        variable != nullptr &&
        llvm::is_contained({"stdin", "stdout", "stderr"}, variable->getName())) {
      words_.standard_streams.insert(variable->getName().str());
    }
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      NoteOperator(*binary);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      NoteCall(*call);
    } else if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
      if (cast->getCastKind() == clang::CK_LValueToRValue) NoteRegister(*cast->getSubExpr());
    } else if (llvm::isa<clang::IntegerLiteral, clang::CharacterLiteral>(node)) {
      words_.numbers.insert(ValueOf(llvm::cast<Expr>(node)).value_or(0));
    } else if (const auto* exit = dyn_cast<clang::ReturnStmt>(&node)) {
      if (const Expr* value = exit->getRetValue()) Assign(function_.getName().str() + "()", *value);
    } else if (const auto* choice = dyn_cast<clang::SwitchStmt>(&node)) {
      for (const clang::SwitchCase* arm = choice->getSwitchCaseList(); arm != nullptr;
           arm = arm->getNextSwitchCase()) {
        if (const auto* one = dyn_cast<clang::CaseStmt>(arm))
          Relate(SubjectOf(*choice->getCond()), *one->getLHS(), Use::kValue);
      }
    } else if (const auto* group = dyn_cast<clang::DeclStmt>(&node)) {
      for (const clang::Decl* declaration : group->decls()) {
        const auto* variable = dyn_cast<clang::VarDecl>(declaration);
        if (variable != nullptr && variable->hasInit())
          Assign(variable->getName().str(), *variable->getInit());
      }
    }
  }

  const clang::FunctionDecl& function_;
  const Source& source_;
  Vocabulary words_;
};

}  // namespace

Vocabulary ReadVocabulary(const clang::FunctionDecl& function, const Source& source) {
  return VocabularyReader(function, source).Read();
}

}  // namespace seacoral
