#include "lib/c/program/ast/body.h"

#include <array>
#include <utility>

#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "lib/c/program/ast/decisions.h"
#include "lib/c/program/ast/details.h"
#include "lib/c/program/ast/guard.h"
#include "lib/c/program/ast/sections.h"
#include "lib/c/program/ast/types.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

// Library functions whose results differ between runs, machines or C libraries.
constexpr std::array kVaryingFunctions = {"arc4random",   "arc4random_buf", "arc4random_uniform",
                                          "clock",        "clock_gettime",  "ctime",
                                          "ctime_r",      "drand48",        "erand48",
                                          "ftime",        "getcwd",         "getegid",
                                          "getentropy",   "getenv",         "geteuid",
                                          "getgid",       "gethostname",    "getlogin",
                                          "getpid",       "getppid",        "getrandom",
                                          "getrusage",    "gettid",         "gettimeofday",
                                          "getuid",       "jrand48",        "localtime",
                                          "localtime_r",  "lrand48",        "malloc_usable_size",
                                          "mkdtemp",      "mkstemp",        "mktemp",
                                          "mktime",       "mrand48",        "nrand48",
                                          "pthread_self", "rand",           "rand_r",
                                          "random",       "secure_getenv",  "strerror",
                                          "strerror_r",   "strsignal",      "sysconf",
                                          "tempnam",      "time",           "times",
                                          "timespec_get", "tmpnam",         "uname"};

// What is done to the object that an expression names. Whoever has its address may do both.
enum class Access : uint8_t { kRead, kWrite, kBoth, kAddress };

// The condition of `sizeof(sc_label_marker(!!(condition)))`, or null for any other `sizeof`.
const Expr* MarkedCondition(const clang::UnaryExprOrTypeTraitExpr& size) {
  if (size.isArgumentType()) return nullptr;
  const auto* call = dyn_cast<clang::CallExpr>(size.getArgumentExpr()->IgnoreParens());
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr || callee->getName() != "sc_label_marker" || call->getNumArgs() != 1) {
    return nullptr;
  }
  const Expr* condition = call->getArg(0);
  while (const auto* negation = dyn_cast<clang::UnaryOperator>(condition->IgnoreImpCasts())) {
    condition = negation->getSubExpr();
  }
  return condition;
}

bool CopiesVolatileRecord(const Expr* argument) {
  const clang::RecordDecl* record = argument->getType()->getAsRecordDecl();
  if (record == nullptr) return false;
  return record->hasVolatileMember() || AnyNode(*argument, [](const Stmt& node) {
           const auto* part = dyn_cast<Expr>(&node);
           return part != nullptr && part->getType()->isRecordType() &&
                  part->getType().isVolatileQualified();
         });
}

class Walker {
 public:
  Walker(const Source& source, bool labelling)
      : source_(source), context_(source.context()), decisions_(source), labelling_(labelling) {}

  BodyFacts Read(const Stmt& root) && {
    Walk(&root);
    return std::move(facts_);
  }

  BodyFacts Read(const clang::FunctionDecl& function) && {
    WalkParameters(function);
    Walk(function.getBody());
    facts_.body.span = source_.SpanOf(*function.getBody());
    if (source_.needs_details()) {
      facts_.body.details = ReadDetails(function, visited_, source_, decisions_);
    }
    return std::move(facts_);
  }

 private:
  // Parameters' array lengths are evaluated on entry, in a place where no hook can stand.
  void WalkParameters(const clang::FunctionDecl& function) {
    const llvm::SaveAndRestore unlabelled(labelling_, false);
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      WalkLengths(parameter->getOriginalType());
    }
  }

  void Walk(const Stmt* node, Access access = Access::kRead) {
    // One node has several parents in `[0 ... 3] = x`, and as the length of a named array type.
    if (node == nullptr || !seen_.insert(node).second) return;
    if (const auto* expression = dyn_cast<Expr>(node)) {
      WalkExpression(*expression->IgnoreParens(), access);
    } else {
      WalkStatement(*node);
    }
  }

  void WalkChildren(const Stmt& node) {
    for (const Stmt* child : node.children()) Walk(child);
  }

  void WalkUnlabelled(const Stmt* node) {
    const llvm::SaveAndRestore unlabelled(labelling_, false);
    Walk(node);
  }

  void Visit(const Stmt& node) {
    if (labelling_) visited_.nodes.push_back({&node, in_decision_});
  }

  void WalkStatement(const Stmt& node) {
    Visit(node);
    if (const auto* branch = dyn_cast<clang::IfStmt>(&node)) {
      WalkControl(branch->getCond(), branch->getIfLoc());
    } else if (const auto* loop = dyn_cast<clang::WhileStmt>(&node)) {
      WalkControl(loop->getCond(), loop->getWhileLoc());
    } else if (const auto* loop = dyn_cast<clang::DoStmt>(&node)) {
      Walk(loop->getBody());
      WalkControl(loop->getCond(), loop->getWhileLoc());
    } else if (const auto* loop = dyn_cast<clang::ForStmt>(&node)) {
      WalkControl(loop->getCond(), loop->getForLoc());
    } else if (const auto* choice = dyn_cast<clang::SwitchStmt>(&node)) {
      NoteSwitch(*choice);
    } else if (const auto* jump = dyn_cast<clang::GotoStmt>(&node)) {
      decisions_.NoteJump(jump->getGotoLoc(), jump->getLabel()->getStmt()->getIdentLoc());
    } else if (const auto* assembly = dyn_cast<clang::AsmStmt>(&node)) {
      for (unsigned i = 0; i < assembly->getNumOutputs(); ++i) {
        Walk(assembly->getOutputExpr(i), Access::kAddress);
      }
    } else if (const auto* group = dyn_cast<clang::DeclStmt>(&node)) {
      for (const clang::Decl* declaration : group->decls()) WalkDeclaration(*declaration);
    }
    WalkChildren(node);
  }

  void NoteSwitch(const clang::SwitchStmt& choice) {
    for (const clang::SwitchCase* arm = choice.getSwitchCaseList(); arm != nullptr;
         arm = arm->getNextSwitchCase()) {
      decisions_.NoteJump(choice.getSwitchLoc(), arm->getKeywordLoc());
    }
    if (!labelling_) return;
    if (std::optional<Switch> read = decisions_.ReadSwitch(choice)) {
      facts_.body.switches.push_back(*std::move(read));
    }
  }

  void WalkDeclaration(const clang::Decl& declaration) {
    if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&declaration)) {
      WalkLengths(alias->getUnderlyingType());
    }
    const auto* variable = dyn_cast<clang::VarDecl>(&declaration);
    if (variable == nullptr) return;
    WalkLengths(variable->getType());
    if (variable->hasExternalStorage()) facts_.externs.push_back(variable);
    if (variable->isStaticLocal() || variable->isConstexpr()) WalkUnlabelled(variable->getInit());
    if (const auto* cleanup = variable->getAttr<clang::CleanupAttr>()) {
      facts_.uses.called.insert(cleanup->getFunctionDecl()->getName().str());
    }
  }

  // The lengths of the variable arrays in a type.
  void WalkLengths(clang::QualType type) {
    while (!type.isNull() && type->isVariablyModifiedType()) {
      const clang::ArrayType* array = context_.getAsArrayType(type);
      if (const auto* variable = llvm::dyn_cast_or_null<clang::VariableArrayType>(array)) {
        Walk(variable->getSizeExpr());
      }
      type = array != nullptr ? array->getElementType() : type->getPointeeType();
    }
  }

  void WalkControl(const Expr* condition, clang::SourceLocation keyword, bool keeps_value = false) {
    if (condition == nullptr || !labelling_ || !decisions_.IsLabelled(keyword) ||
        !seen_.insert(condition).second) {
      return;
    }
    WalkDecision(*condition, keeps_value);
  }

  void WalkDecision(const Expr& expression, bool keeps_value) {
    DecisionReader::Operands operands;
    if (auto decision = decisions_.ReadDecision(expression, keeps_value, operands)) {
      facts_.body.decisions.push_back(*std::move(decision));
    }
    visited_.decisions.push_back(&expression);
    const llvm::SaveAndRestore inside(in_decision_, true);
    for (const Expr* condition : operands.conditions) {
      visited_.conditions.push_back(condition);
      WalkExpression(*condition->IgnoreParens(), Access::kRead);
    }
    const llvm::SaveAndRestore unlabelled(labelling_, false);
    for (const Expr* constant : operands.constants) {
      WalkExpression(*constant->IgnoreParens(), Access::kRead);
    }
  }

  void WalkExpression(const Expr& node, Access access) {
    Visit(node);
    if (labelling_ && decisions_.IsLogical(node)) {
      WalkDecision(node, false);
    } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(&node)) {
      NoteName(*name->getDecl(), access);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      WalkCall(*call);
    } else if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(&node)) {
      WalkConditional(*choice);
    } else if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&node)) {
      WalkSize(*size);
    } else if (!llvm::isa<clang::ConstantExpr>(node)) {
      WalkAccessed(node, access);
      WalkChildren(node);
    }
  }

  // The operands that are not simply read.
  void WalkAccessed(const Expr& node, Access access) {
    if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
      if (!member->isArrow()) Walk(member->getBase(), access);
    } else if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
      const Expr* base = subscript->getBase();
      Walk(base->getType()->isVectorType() ? base : DecayedArray(*base), access);
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      if (binary->isAssignmentOp()) {
        Walk(binary->getLHS(), binary->isCompoundAssignmentOp() ? Access::kBoth : Access::kWrite);
      }
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
      const clang::UnaryOperatorKind kind = unary->getOpcode();
      if (kind == clang::UO_Real || kind == clang::UO_Imag) Walk(unary->getSubExpr(), access);
      if (kind == clang::UO_AddrOf || unary->isIncrementDecrementOp()) {
        Walk(unary->getSubExpr(), kind == clang::UO_AddrOf ? Access::kAddress : Access::kBoth);
      }
    } else if (llvm::isa<clang::ExplicitCastExpr>(node)) {
      WalkLengths(node.getType());
    } else {
      Walk(DecayedArray(node), Access::kAddress);
    }
  }

  void WalkConditional(const clang::AbstractConditionalOperator& choice) {
    const auto* shared = dyn_cast<clang::BinaryConditionalOperator>(&choice);
    const Expr* condition = shared != nullptr ? shared->getCommon() : choice.getCond();
    if (condition->getType()->isScalarType()) {
      WalkControl(condition, choice.getQuestionLoc(), shared != nullptr);
    }
    if (const std::optional<bool> constant = Fold(*condition, context_)) {
      WalkUnlabelled(*constant ? choice.getFalseExpr() : choice.getTrueExpr());
    }
    WalkChildren(choice);
  }

  void WalkSize(const clang::UnaryExprOrTypeTraitExpr& size) {
    if (size.getKind() != clang::UETT_SizeOf) return;
    if (size.getTypeOfArgument()->isVariableArrayType()) WalkChildren(size);
    const Expr* condition = MarkedCondition(size);
    if (condition == nullptr || !labelling_) return;
    facts_.body.markers.push_back({.span = source_.SpanOf(size),
                                   .predicate = decisions_.ReadPredicate(*condition),
                                   .uses = UsesOf(*condition, source_),
                                   .has_assignment = HasAssignment(*condition)});
  }

  void WalkCall(const clang::CallExpr& call) {
    if (call.isUnevaluatedBuiltinCall(context_) ||
        call.getBuiltinCallee() == clang::Builtin::BI__builtin_assume) {
      return;
    }
    if (const clang::FunctionDecl* callee = call.getDirectCallee()) {
      NoteCall(call, *callee);
    } else {
      NoteIndirectCall(call);
      Walk(call.getCallee());
    }
    for (const Expr* argument : call.arguments()) Walk(argument);
    if (llvm::any_of(call.arguments(), CopiesVolatileRecord)) {
      facts_.body.volatile_calls.push_back(source_.SpanOf(call));
    }
  }

  void NoteCall(const clang::CallExpr& call, const clang::FunctionDecl& callee) {
    // Most builtins are operators that look like calls.
    const unsigned builtin = callee.getBuiltinID();
    if (builtin != 0 && !context_.BuiltinInfo.isPredefinedLibFunction(builtin)) return;
    facts_.uses.called.insert(callee.getName().str());
    if (Varies(callee, source_)) facts_.body.varying_calls.push_back(source_.SpanOf(call));
  }

  void NoteIndirectCall(const clang::CallExpr& call) {
    const clang::QualType callee = call.getCallee()->getType()->getPointeeType();
    if (callee.isNull() || !callee->isFunctionType()) return;
    std::vector<clang::QualType> arguments;
    for (const Expr* argument : call.arguments()) arguments.push_back(argument->getType());
    facts_.uses.indirect.insert(
        Signature(*callee->castAs<clang::FunctionType>(), arguments, context_));
  }

  void NoteName(const clang::ValueDecl& declaration, Access access) {
    if (llvm::isa<clang::FunctionDecl>(declaration)) {
      facts_.uses.addressed.insert(declaration.getName().str());
    }
    const auto* variable = dyn_cast<clang::VarDecl>(&declaration);
    if (variable != nullptr && IsSectionBound(*variable)) {
      facts_.uses.read.insert(variable->getName().str());
    }
    if (variable == nullptr || !IsUserGlobal(*variable, source_)) return;
    if (access != Access::kWrite) facts_.uses.read.insert(variable->getName().str());
    if (access != Access::kRead) facts_.uses.written.insert(variable->getName().str());
    if (access == Access::kAddress) facts_.uses.exposed.insert(variable->getName().str());
  }

  const Source& source_;
  clang::ASTContext& context_;
  DecisionReader decisions_;
  bool labelling_;
  bool in_decision_ = false;
  Visited visited_;
  llvm::SmallPtrSet<const Stmt*, 32> seen_;
  BodyFacts facts_;
};

}  // namespace

BodyFacts ReadBody(const clang::FunctionDecl& function, const Source& source) {
  return Walker(source, /*labelling=*/true).Read(function);
}

Uses UsesOf(const Expr& expression, const Source& source) {
  return Walker(source, /*labelling=*/false).Read(expression).uses;
}

const clang::VarDecl* DefinitionOf(const clang::VarDecl& variable) {
  if (const clang::VarDecl* definition = variable.getDefinition()) return definition;
  for (const clang::VarDecl* declaration : variable.redecls()) {
    if (const clang::VarDecl* tentative = declaration->getActingDefinition()) return tentative;
  }
  return nullptr;
}

bool IsUserGlobal(const clang::VarDecl& variable, const Source& source) {
  if (!variable.hasGlobalStorage() && !variable.isFileVarDecl()) return false;
  if (variable.isStaticLocal() || IsSectionBound(variable)) return false;
  const clang::VarDecl* definition = DefinitionOf(variable);
  return source.IsUserCode(
      (definition != nullptr ? definition : variable.getFirstDecl())->getLocation());
}

bool Varies(const clang::FunctionDecl& function, const Source& source) {
  const clang::FunctionDecl* definition = function.getDefinition();
  const clang::FunctionDecl& origin =
      definition != nullptr ? *definition : *function.getFirstDecl();
  return llvm::is_contained(kVaryingFunctions, function.getName()) &&
         (origin.isImplicit() || !source.IsUserCode(origin.getLocation()));
}

bool AnyNode(const Stmt& node, llvm::function_ref<bool(const Stmt&)> test) {
  return test(node) || llvm::any_of(node.children(), [&](const Stmt* child) {
           return child != nullptr && AnyNode(*child, test);
         });
}

void ForEachNode(const Stmt& node, llvm::function_ref<void(const Stmt&)> visit) {
  visit(node);
  for (const Stmt* child : node.children()) {
    if (child != nullptr) ForEachNode(*child, visit);
  }
}

const clang::VarDecl* VariableNamedBy(const Stmt& node) {
  const auto* name = dyn_cast<clang::DeclRefExpr>(&node);
  return name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
}

bool Mentions(const Stmt& node, const clang::VarDecl& variable) {
  return AnyNode(node, [&](const Stmt& part) { return VariableNamedBy(part) == &variable; });
}

const Expr* WrittenBy(const Stmt& node) {
  const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
  if (binary != nullptr && binary->isAssignmentOp()) return binary->getLHS();
  const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
  return unary != nullptr && unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
}

bool HasAssignment(const Stmt& node) {
  return AnyNode(node, [](const Stmt& part) { return WrittenBy(part) != nullptr; });
}

}  // namespace seacoral
