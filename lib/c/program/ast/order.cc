#include "lib/c/program/ast/order.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/types.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using absl::StrCat;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using Operands = std::vector<const Expr*>;

// How much it matters when an expression is evaluated.
enum class Timing : uint8_t { kAny, kReads, kReadsVolatile, kWrites };

// An operand that is evaluated into a variable, ahead of the code around it.
struct Early {
  Span span;
  std::string before;
  std::string use;
};

// The expressions of an initializer, in the order in which Clang evaluates them.
void AddLeaves(const Expr* initializer, llvm::SetVector<const Expr*>& leaves) {
  if (const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(initializer)) {
    for (const Expr* part : list->inits()) AddLeaves(part, leaves);
  } else if (initializer != nullptr && !llvm::isa<clang::DesignatedInitUpdateExpr>(initializer)) {
    leaves.insert(initializer);
  }
}

Operands LeavesOf(const Expr* initializer) {
  llvm::SetVector<const Expr*> leaves;
  AddLeaves(initializer, leaves);
  return {leaves.begin(), leaves.end()};
}

class Reverser {
 public:
  explicit Reverser(const Source& source) : source_(source), context_(source.context()) {}

  Reordering Read(const Stmt& body) && {
    ForEachNode(body, [&](const Stmt& node) {
      const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
      if (unary != nullptr && unary->getOpcode() == clang::UO_AddrOf) {
        exposed_.insert(VariableNamedBy(*unary->getSubExpr()->IgnoreParens()));
      }
    });
    Walk(&body);
    return {std::move(wraps_), std::move(unordered_)};
  }

 private:
  // Whether no function that is called can read or change it.
  bool IsPrivate(const Expr& lvalue) const {
    const clang::VarDecl* variable = VariableNamedBy(*lvalue.IgnoreParens());
    return variable != nullptr && variable->hasLocalStorage() &&
           variable->getType()->isScalarType() && !exposed_.contains(variable);
  }

  Timing OwnTiming(const Stmt& node) const {
    if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      const clang::FunctionDecl* callee = call->getDirectCallee();
      if (callee != nullptr && callee->hasAttr<clang::ConstAttr>()) return Timing::kAny;
      return callee != nullptr && callee->hasAttr<clang::PureAttr>() ? Timing::kReads
                                                                     : Timing::kWrites;
    }
    if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
      const Expr& read = *cast->getSubExpr();
      if (cast->getCastKind() != clang::CK_LValueToRValue || IsPrivate(read)) return Timing::kAny;
      return read.getType().isVolatileQualified() ? Timing::kReadsVolatile : Timing::kReads;
    }
    const Expr* written = WrittenBy(node);
    const bool writes = written != nullptr ? !IsPrivate(*written)
                                           : llvm::isa<clang::VAArgExpr, clang::AtomicExpr>(node);
    return writes ? Timing::kWrites : Timing::kAny;
  }

  Timing Walk(const Stmt* node) {
    if (node == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::ConstantExpr>(node)) {
      return Timing::kAny;
    }
    if (const auto known = timings_.find(node); known != timings_.end()) return known->second;
    Timing timing = OwnTiming(*node);
    for (const Stmt* child : node->children()) {
      timing = std::max(timing, Walk(child));
      const auto* group = llvm::dyn_cast_or_null<clang::DeclStmt>(child);
      if (group != nullptr && llvm::isa<clang::CompoundStmt>(node)) ReverseDeclaration(*group);
    }
    if (timing >= Timing::kReadsVolatile) Reverse(*node);
    return timings_[node] = timing;
  }

  // Each read of a register may yield another value.
  bool ShareARegister(const Operands& operands) const {
    std::map<std::string, const Expr*> readers;
    return std::ranges::any_of(operands, [&](const Expr* operand) {
      return timings_.lookup(operand) == Timing::kReadsVolatile &&
             AnyNode(*operand, [&](const Stmt& node) {
               return OwnTiming(node) == Timing::kReadsVolatile &&
                      readers.emplace(source_.CodeOf(node), operand).first->second != operand;
             });
    });
  }

  // The operands whose order matters: none, unless one writes what another may read or write.
  Operands Rivals(Operands operands) {
    std::erase_if(operands, [&](const Expr* one) { return timings_.lookup(one) == Timing::kAny; });
    const bool writes = std::ranges::any_of(
        operands, [&](const Expr* one) { return timings_.lookup(one) == Timing::kWrites; });
    if (operands.size() < 2 || !(writes || ShareARegister(operands))) return {};
    unordered_.push_back(operands);
    return operands;
  }

  Early ValueOf(const Expr& operand) const {
    const Span span = source_.SpanOf(operand);
    const std::string name = StrCat("sc_early_", span.first, "_", span.last);
    // A variable cannot take its type from a bit-field, which is promoted by its width.
    return {span,
            operand.getType()->isIntegerType()
                ? StrCat(ArithmeticName(operand.getType(), context_), " ", name, " = (")
                : StrCat("__auto_type ", name, " = ((void)0, "),
            name};
  }

  Early AddressOf(const Expr& lvalue) const {
    const Span span = source_.SpanOf(lvalue);
    const std::string name = StrCat("sc_place_", span.first, "_", span.last);
    return {span, StrCat("__auto_type ", name, " = &("), StrCat("(*", name, ")")};
  }

  // The last first.
  std::vector<Early> Backwards(const Operands& operands) const {
    std::vector<Early> early;
    early.reserve(operands.size());
    for (const Expr* operand : llvm::reverse(operands)) early.push_back(ValueOf(*operand));
    return early;
  }

  // Prints `whole` as: `open`, the early operands, `rest`, what is left of it, and `close`.
  void Hoist(const Stmt& whole, std::vector<Early> early, const char* open = "({",
             std::string rest = "", const char* close = "; })") {
    if (early.empty()) return;
    const Span span = source_.SpanOf(whole);
    Wrap wrap = {.span = span, .before = open, .anchor = span.first};
    for (const Early& operand : early) wrap.parts.push_back({operand.span, operand.before, ");"});
    std::ranges::sort(early, {}, [](const Early& operand) { return operand.span.first; });
    uint32_t next = span.first;
    for (const Early& operand : early) {
      // Some nodes are the compiler's own, and have no tokens of their own.
      if (operand.span.first < next || operand.span.last > span.last) return;
      if (next < operand.span.first) {
        wrap.parts.push_back({{next, operand.span.first - 1}, std::exchange(rest, ""), ""});
      }
      absl::StrAppend(&rest, " ", operand.use);
      next = operand.span.last + 1;
    }
    if (next <= span.last) wrap.parts.push_back({{next, span.last}, std::exchange(rest, ""), ""});
    wrap.after = rest + close;
    wraps_.push_back(std::move(wrap));
  }

  void HoistFromLvalue(const Expr& whole, std::vector<Early> early) {
    Hoist(whole, std::move(early), "(*({", "&(", "); }))");
  }

  void Reverse(const Stmt& node) {
    if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      ReverseCall(*call);
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      ReverseOperator(*binary);
    } else if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
      if (!element->getBase()->getType()->isPointerType() ||
          Rivals({element->getLHS(), element->getRHS()}).empty()) {
        return;
      }
      HoistFromLvalue(*element, {ValueOf(*element->getRHS())});
    } else if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(&node)) {
      HoistFromLvalue(*literal, Backwards(Rivals(LeavesOf(literal->getInitializer()))));
    }
  }

  void ReverseCall(const clang::CallExpr& call) {
    // Most builtins are operators that look like calls.
    const unsigned builtin = call.getBuiltinCallee();
    if (builtin != 0 && !context_.BuiltinInfo.isPredefinedLibFunction(builtin) &&
        !context_.BuiltinInfo.isLibFunction(builtin)) {
      return;
    }
    Operands operands = {call.getCallee()};
    for (const Expr* argument : call.arguments()) operands.push_back(argument);
    operands = Rivals(std::move(operands));
    if (operands.empty()) return;
    operands.erase(operands.begin());  // It comes last by staying where it is.
    Hoist(call, Backwards(operands));
  }

  // Clang starts on the left, except in an assignment of a scalar.
  void ReverseOperator(const clang::BinaryOperator& binary) {
    const Expr& left = *binary.getLHS();
    if (binary.isLogicalOp() || binary.isCommaOp() || Rivals({&left, binary.getRHS()}).empty()) {
      return;
    }
    if (!binary.isAssignmentOp() || left.getType()->isRecordType()) {
      Hoist(binary, {ValueOf(*binary.getRHS())});
    } else if (left.getObjectKind() == clang::OK_Ordinary &&
               !left.getType().isVolatileQualified()) {  // A register is written as it is named.
      Hoist(binary, {AddressOf(left)});
    }
  }

  // Reorders only the first variable's initializer, since the later ones must run after it.
  void ReverseDeclaration(const clang::DeclStmt& group) {
    const auto first = llvm::find_if(group.decls(), llvm::IsaPred<clang::VarDecl>);
    if (first == group.decl_end()) return;
    const auto* variable = llvm::cast<clang::VarDecl>(*first);
    if (!variable->hasLocalStorage() || variable->isConstexpr()) return;
    Operands operands = Rivals(LeavesOf(variable->getInit()));
    std::erase_if(operands, [&](const Expr* operand) { return Mentions(*operand, *variable); });
    Hoist(group, Backwards(operands), "", "", "");
  }

  const Source& source_;
  const clang::ASTContext& context_;
  llvm::SmallPtrSet<const clang::VarDecl*, 8> exposed_;
  llvm::DenseMap<const Stmt*, Timing> timings_;
  std::vector<Wrap> wraps_;
  std::vector<Operands> unordered_;
};

}  // namespace

Reordering OtherOrder(const clang::FunctionDecl& function, const Source& source) {
  return Reverser(source).Read(*function.getBody());
}

}  // namespace seacoral
