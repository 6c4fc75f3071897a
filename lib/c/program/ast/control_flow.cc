#include "lib/c/program/ast/control_flow.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "clang/Analysis/CFG.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/decisions.h"
#include "lib/c/program/criteria/labeller.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::CFGBlock;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

std::vector<const Stmt*> NodesOf(const CFGBlock& block) {
  std::vector<const Stmt*> nodes;
  for (const clang::CFGElement& element : block) {
    if (const auto node = element.getAs<clang::CFGStmt>()) nodes.push_back(node->getStmt());
  }
  return nodes;
}

// Clang takes the default of a switch over all enumerators for unreachable, though an enum may hold
// any number. This has that edge too.
std::vector<const CFGBlock*> PredecessorsOf(const CFGBlock& block, const Source& source) {
  std::vector<const CFGBlock*> blocks;
  for (const CFGBlock::AdjacentBlock& edge : block.preds()) {
    const CFGBlock* from =
        edge.isReachable() ? edge.getReachableBlock() : edge.getPossiblyUnreachableBlock();
    const auto* choice = llvm::dyn_cast_or_null<clang::SwitchStmt>(
        from != nullptr ? from->getTerminatorStmt() : nullptr);
    const bool is_open =
        edge.isReachable() || (choice != nullptr && !Fold(*choice->getCond(), source.context()));
    if (from != nullptr && is_open) blocks.push_back(from);
  }
  return blocks;
}

// As labels have it: without the negations around it. `is_negated` says if their number is odd.
const Expr* ConditionOf(const CFGBlock& block, bool& is_negated) {
  const Expr* condition = block.getLastCondition();
  for (is_negated = false; condition != nullptr; is_negated = !is_negated) {
    condition = condition->IgnoreParenImpCasts();
    const auto* negation = dyn_cast<clang::UnaryOperator>(condition);
    if (negation == nullptr || negation->getOpcode() != clang::UO_LNot) break;
    condition = negation->getSubExpr();
  }
  return condition;
}

std::string CalleeOf(const Stmt* node) {
  const auto* call = dyn_cast<clang::CallExpr>(node);
  return call != nullptr && call->getDirectCallee() != nullptr
             ? call->getDirectCallee()->getName().str()
             : "";
}

// The call that aborts, if the block leads to one with no branch on the way.
const Stmt* AbortAfter(const CFGBlock* block) {
  static constexpr std::array kAborting = {"abort", "__assert_fail", "__builtin_trap",
                                           "__builtin_unreachable"};
  for (llvm::SmallPtrSet<const CFGBlock*, 8> seen; block != nullptr && seen.insert(block).second;) {
    for (const Stmt* node : NodesOf(*block)) {
      if (llvm::is_contained(kAborting, CalleeOf(node))) return node;
    }
    std::vector<const CFGBlock*> next(block->succ_begin(), block->succ_end());
    std::erase(next, nullptr);
    block =
        next.size() == 1 && !llvm::isa_and_nonnull<clang::SwitchStmt>(block->getTerminatorStmt())
            ? next[0]
            : nullptr;
  }
  return nullptr;
}

const clang::VarDecl* VariableIn(const Expr* expression) {
  return expression != nullptr ? VariableNamedBy(*expression->IgnoreParenCasts()) : nullptr;
}

class LateTestFinder {
 public:
  LateTestFinder(const Stmt& body, const Source& source) : source_(source) {
    ForEachNode(body, [&](const Stmt& node) {
      const auto* address = dyn_cast<clang::UnaryOperator>(&node);
      const auto* decay = dyn_cast<clang::ImplicitCastExpr>(&node);
      if (address != nullptr && address->getOpcode() == clang::UO_AddrOf)
        NoteAddress(address->getSubExpr());
      if (decay != nullptr && decay->getCastKind() == clang::CK_ArrayToPointerDecay)
        NoteAddress(decay->getSubExpr());
    });
  }

  void Note(const CFGBlock& block, const Expr& condition, TokenFlow& read) const {
    const Expr* tested = &condition;
    bool holds_for_null = false;
    if (const auto* equality = dyn_cast<clang::BinaryOperator>(&condition)) {
      if (!equality->isEqualityOp() || IsNull(equality->getLHS()) == IsNull(equality->getRHS()))
        return;
      tested = IsNull(equality->getLHS()) ? equality->getRHS() : equality->getLHS();
      holds_for_null = equality->getOpcode() == clang::BO_EQ;
    }
    const clang::VarDecl* pointer = VariableIn(tested);
    if (pointer == nullptr || !pointer->getType()->isPointerType() || !pointer->hasLocalStorage() ||
        pointer->getType().isVolatileQualified()) {
      return;
    }
    const Stmt* use = UseOnEveryWayTo(block, *pointer);
    if (use == nullptr) return;
    const std::string text = source_.TextOf(condition);
    read.ways[{source_.SpanOf(condition).first, holds_for_null ? text : Negated(text)}].fault = {
        source_.PlaceOf(use->getBeginLoc()).line, pointer->getName().str()};
  }

 private:
  void NoteAddress(const Expr* object) {
    object = object->IgnoreParens();
    unread_.insert(object);
    if (const clang::VarDecl* variable = VariableNamedBy(*object)) exposed_.insert(variable);
    const auto* member = dyn_cast<clang::MemberExpr>(object);
    if (member != nullptr && !member->isArrow()) NoteAddress(member->getBase());
  }

  bool IsNull(const Expr* expression) const {
    return expression->IgnoreParenCasts()->isNullPointerConstant(
               source_.context(), Expr::NPC_NeverValueDependent) != Expr::NPCK_NotNull;
  }

  // The variable, if the address is that or lies at some distance from it.
  static const clang::VarDecl* BaseOf(const Expr* address) {
    const auto* sum = dyn_cast<clang::BinaryOperator>(address->IgnoreParenCasts());
    const bool is_offset = sum != nullptr && sum->isAdditiveOp() && sum->getType()->isPointerType();
    return is_offset ? BaseOf(sum->getLHS()) : VariableIn(address);
  }

  const clang::VarDecl* PointerUsedBy(const Stmt& node) const {
    if (unread_.contains(&node)) return nullptr;
    if (const auto* member = dyn_cast<clang::MemberExpr>(&node))
      return member->isArrow() ? BaseOf(member->getBase()) : nullptr;
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node))
      return BaseOf(element->getBase());
    const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
    const bool follows = unary != nullptr && unary->getOpcode() == clang::UO_Deref;
    return follows ? BaseOf(unary->getSubExpr()) : nullptr;
  }

  bool Sets(const Stmt& node, const clang::VarDecl& pointer) const {
    if (const auto* group = dyn_cast<clang::DeclStmt>(&node))
      return llvm::is_contained(group->decls(), &pointer);
    const Expr* written = WrittenBy(node);
    // Whoever has its address may set it.
    const bool may_set_any = llvm::isa<clang::CallExpr>(node) ||
                             (written != nullptr && written->getType()->isPointerType() &&
                              VariableIn(written) == nullptr);
    return VariableIn(written) == &pointer || (may_set_any && exposed_.contains(&pointer));
  }

  const Stmt* UseOnEveryWayTo(const CFGBlock& last, const clang::VarDecl& pointer) const {
    const Stmt* use = nullptr;
    llvm::SmallPtrSet<const CFGBlock*, 16> seen = {&last};
    for (std::vector<const CFGBlock*> pending = {&last}; !pending.empty();) {
      const CFGBlock& block = *pending.back();
      pending.pop_back();
      const std::vector<const Stmt*> nodes = NodesOf(block);
      const auto latest = std::find_if(nodes.rbegin(), nodes.rend(), [&](const Stmt* node) {
        return Sets(*node, pointer) || PointerUsedBy(*node) == &pointer;
      });
      if (latest == nodes.rend() ? block.pred_empty() : Sets(**latest, pointer)) return nullptr;
      if (latest != nodes.rend()) {
        if (use == nullptr) use = *latest;
        continue;
      }
      for (const CFGBlock* earlier : PredecessorsOf(block, source_)) {
        if (seen.insert(earlier).second) pending.push_back(earlier);
      }
    }
    return use;
  }

  const Source& source_;
  llvm::SmallPtrSet<const Stmt*, 16> unread_;  // Objects of which only the address is taken.
  llvm::SmallPtrSet<const clang::VarDecl*, 8> exposed_;
};

class ControlFlowReader {
 public:
  ControlFlowReader(const Stmt& body, const Source& source)
      : source_(source), late_tests_(body, source) {}

  TokenFlow Read(const clang::CFG& graph) && {
    read_.flow = {std::vector<ControlFlow::Block>(graph.getNumBlockIDs()),
                  graph.getEntry().getBlockID()};
    for (const CFGBlock* block : graph) {
      ReadCode(*block);
      ReadBranch(*block);
    }
    std::ranges::sort(claims_);
    for (const auto& [is_other, last, token, block] : claims_) read_.blocks.emplace(token, block);
    return std::move(read_);
  }

 private:
  void ReadCode(const CFGBlock& block) {
    ControlFlow::Block& own = read_.flow.blocks[block.getBlockID()];
    const std::vector<const CFGBlock*> open = PredecessorsOf(block, source_);
    for (const CFGBlock* earlier : open) own.predecessors.push_back(earlier->getBlockID());
    for (const CFGBlock::AdjacentBlock& edge : block.preds()) {
      const CFGBlock* closed = edge.isReachable() ? nullptr : edge.getPossiblyUnreachableBlock();
      if (llvm::is_contained(open, closed)) continue;
      if (const Stmt* condition = closed != nullptr ? closed->getTerminatorCondition() : nullptr)
        own.closed_by = {source_.PlaceOf(condition->getBeginLoc()).line,
                         source_.TextOf(*condition)};
    }
    for (const Stmt* node : NodesOf(block)) {
      const Span span = source_.SpanOf(*node);
      claims_.emplace_back(true, span.last, span.first, block.getBlockID());
      if (std::string callee = CalleeOf(node); !callee.empty()) own.calls.insert(std::move(callee));
    }
    if (const auto* arm = llvm::dyn_cast_or_null<clang::SwitchCase>(block.getLabel()))
      NoteWay(&block, source_.IndexOf(arm->getKeywordLoc()), "");
  }

  void ReadBranch(const CFGBlock& block) {
    const uint32_t id = block.getBlockID();
    bool is_negated = false;
    if (const auto* choice = llvm::dyn_cast_or_null<clang::SwitchStmt>(block.getTerminatorStmt())) {
      claims_.emplace_back(false, 0, source_.SpanOf(*choice).last, id);
      const CFGBlock::AdjacentBlock& unwritten_default = *block.succ_rbegin();
      NoteWay(unwritten_default.isReachable() ? unwritten_default.getReachableBlock()
                                              : unwritten_default.getPossiblyUnreachableBlock(),
              source_.SpanOf(*choice).last, "");
      for (const auto* arm = choice->getSwitchCaseList(); arm != nullptr;
           arm = arm->getNextSwitchCase())
        claims_.emplace_back(false, 0, source_.IndexOf(arm->getKeywordLoc()), id);
    } else if (const Expr* condition = ConditionOf(block, is_negated);
               condition != nullptr && block.succ_size() == 2) {
      const Span span = source_.SpanOf(*condition);
      claims_.emplace_back(false, span.last, span.first, id);
      const std::string text = source_.TextOf(span);
      NoteWay(*block.succ_begin(), span.first, is_negated ? Negated(text) : text);
      NoteWay(*block.succ_rbegin(), span.first, is_negated ? text : Negated(text));
      late_tests_.Note(block, *condition, read_);
    }
  }

  void NoteWay(const CFGBlock* next, uint32_t token, const std::string& predicate) {
    if (next == nullptr) return;
    ControlFlow::Way& way = read_.ways[{token, predicate}] = {next->getBlockID()};
    if (const Stmt* call = AbortAfter(next))
      way.fault = {source_.PlaceOf(call->getBeginLoc()).line};
  }

  const Source& source_;
  const LateTestFinder late_tests_;
  TokenFlow read_;
  // Several nodes may start at one token. A condition has the best claim, and then the shortest.
  std::vector<std::tuple<bool, uint32_t, uint32_t, uint32_t>> claims_;
};

}  // namespace

TokenFlow ReadControlFlow(const clang::FunctionDecl& function, const Source& source) {
  clang::CFG::BuildOptions options;
  options.setAllAlwaysAdd();
  const std::unique_ptr<clang::CFG> graph =
      clang::CFG::buildCFG(&function, function.getBody(), &source.context(), options);
  return graph != nullptr ? ControlFlowReader(*function.getBody(), source).Read(*graph)
                          : TokenFlow();
}

}  // namespace seacoral
