// Finds a function's parameters, basic blocks, loops, calls and returns.

#include <algorithm>
#include <utility>

#include "clang/AST/Attr.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/details.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;

bool IsLabel(const Stmt& node) { return isa<clang::LabelStmt, clang::SwitchCase>(node); }

// The statements that this one controls, labels or gives attributes to.
std::vector<const Stmt*> Substatements(const Stmt& node) {
  if (const auto* branch = dyn_cast<clang::IfStmt>(&node)) {
    if (branch->getElse() == nullptr) return {branch->getThen()};
    return {branch->getThen(), branch->getElse()};
  }
  if (const auto* loop = dyn_cast<clang::WhileStmt>(&node)) return {loop->getBody()};
  if (const auto* loop = dyn_cast<clang::ForStmt>(&node)) return {loop->getBody()};
  if (const auto* loop = dyn_cast<clang::DoStmt>(&node)) return {loop->getBody()};
  if (const auto* choice = dyn_cast<clang::SwitchStmt>(&node)) return {choice->getBody()};
  if (const auto* arm = dyn_cast<clang::SwitchCase>(&node)) return {arm->getSubStmt()};
  if (const auto* label = dyn_cast<clang::LabelStmt>(&node)) return {label->getSubStmt()};
  if (const auto* marked = dyn_cast<clang::AttributedStmt>(&node)) return {marked->getSubStmt()};
  return {};
}

// Clang leaves the semicolon out of most statements.
bool OmitsSemicolon(const Stmt& node) {
  const std::vector<const Stmt*> parts = Substatements(node);
  if (!parts.empty() && !isa<clang::DoStmt>(node)) return OmitsSemicolon(*parts.back());
  return !isa<clang::CompoundStmt, clang::NullStmt, clang::DeclStmt>(node);
}

bool DoesNothing(const Stmt& node) {
  const auto* group = dyn_cast<clang::DeclStmt>(&node);
  if (group == nullptr) return isa<clang::NullStmt>(node);
  return llvm::none_of(group->decls(), [](const clang::Decl* declaration) {
    const auto* variable = dyn_cast<clang::VarDecl>(declaration);
    return variable != nullptr && variable->hasLocalStorage() && variable->hasInit();
  });
}

bool NeverEnds(const Stmt& node) {
  const auto* expression = dyn_cast<Expr>(&node);
  if (expression == nullptr) {
    return isa<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt, clang::GotoStmt,
               clang::IndirectGotoStmt>(node);
  }
  const auto* call = dyn_cast<clang::CallExpr>(expression->IgnoreParenCasts());
  return call != nullptr && call->getDirectCallee() != nullptr &&
         call->getDirectCallee()->isNoReturn();
}

class FlowReader {
 public:
  FlowReader(OperationReader& reader, Details& details)
      : reader_(reader), source_(reader.source()), details_(details) {}

  void NoteBlocks(const Stmt& body) {
    starts_block_ = true;
    Walk(body, /*is_in_braces=*/false, /*has_own_parent=*/true);
  }

  void Note(const Stmt& node) {
    if (const auto* loop = dyn_cast<clang::WhileStmt>(&node)) {
      NoteLoop(node, loop->getCond());
    } else if (const auto* loop = dyn_cast<clang::ForStmt>(&node)) {
      NoteLoop(node, loop->getCond());
    } else if (const auto* loop = dyn_cast<clang::DoStmt>(&node)) {
      NoteLoop(node, loop->getCond());
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      NoteCall(*call);
    } else if (const auto* exit = dyn_cast<clang::ReturnStmt>(&node)) {
      const Expr* value = exit->getRetValue();
      if (value != nullptr && !pinned_.contains(value->IgnoreParenImpCasts())) {
        details_.returned.push_back(source_.SpanOf(*value));
      }
    } else if (const auto* marked = dyn_cast<clang::AttributedStmt>(&node)) {
      // Nothing may come between a musttail and its call.
      const auto* tail = dyn_cast<clang::ReturnStmt>(marked->getSubStmt());
      if (tail != nullptr && tail->getRetValue() != nullptr) {
        pinned_.insert(tail->getRetValue()->IgnoreParenImpCasts());
      }
    } else if (const auto* group = dyn_cast<clang::StmtExpr>(&node)) {
      if (IsOwn(*group)) NoteBlocks(*group->getSubStmt());
    }
  }

 private:
  bool IsOwn(const Stmt& node) const { return reader_.decisions().IsLabelled(node.getBeginLoc()); }

  Span SpanOf(const Stmt& node) const {
    Span span = source_.SpanOf(node);
    if (OmitsSemicolon(node)) ++span.last;
    return span;
  }

  // The text of a statement with a body is its head.
  Statement ReadStatement(const Stmt& node, bool is_in_braces) const {
    const std::vector<const Stmt*> parts = Substatements(node);
    Span shown = source_.SpanOf(node);
    if (!parts.empty())
      shown.last = std::max(source_.SpanOf(*parts.front()).first - 1, shown.first);
    if (isa<clang::DeclStmt>(node)) --shown.last;
    return {SpanOf(node), source_.PlaceOf(node.getBeginLoc()), reader_.TextOf(shown), is_in_braces};
  }

  // A statement that a system header's macro supplies counts if the user wrote what holds it.
  void Walk(const Stmt& node, bool is_in_braces, bool has_own_parent) {
    const std::vector<const Stmt*> parts = Substatements(node);
    const bool is_own = IsOwn(node);
    if (IsLabel(node)) {
      starts_block_ = true;
      return Walk(*parts.front(), is_in_braces, is_own);
    }
    const bool is_group = isa<clang::CompoundStmt>(node);
    const bool is_marked = isa<clang::AttributedStmt>(node);
    if (DoesNothing(is_marked ? *parts.front() : node)) return;
    if (starts_block_ && (is_group ? has_own_parent && !is_own : has_own_parent || is_own)) {
      details_.blocks.push_back(ReadStatement(node, is_in_braces));
      starts_block_ = false;
    }
    if (is_group) {
      for (const Stmt* child : node.children()) Walk(*child, true, is_own);
      return;
    }
    if (is_marked && isa<clang::ReturnStmt>(parts.front())) {
      starts_block_ = true;
      return;
    }
    for (const Stmt* part : parts) {
      starts_block_ = !is_marked;
      Walk(*part, false, is_own);
    }
    if (!parts.empty() || NeverEnds(node)) starts_block_ = true;
  }

  void NoteLoop(const Stmt& loop, const Expr* condition) {
    const std::optional<bool> constant =
        condition != nullptr ? Fold(*condition, source_.context()) : true;
    if (!IsOwn(loop) || constant == false) return;
    Loop& noted = details_.loops.emplace_back(
        Loop{ReadStatement(loop, false), SpanOf(*Substatements(loop).front())});
    if (!constant && !isa<clang::DoStmt>(loop)) noted.first_test = source_.SpanOf(*condition);
  }

  void NoteCall(const clang::CallExpr& call) {
    if (!reader_.decisions().IsLabelled(call.getRParenLoc()) || pinned_.contains(&call)) return;
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee != nullptr && !IsUsers(*callee)) return;
    Call noted{source_.SpanOf(call), source_.PlaceOf(call.getBeginLoc()),
               callee != nullptr ? callee->getName().str() : reader_.TextOf(*call.getCallee())};
    for (const Expr* argument : call.arguments()) {
      if (AnyNode(*argument, [](const Stmt& part) { return isa<clang::CallExpr>(part); })) {
        noted.last_to_run = reader_.ReadValue(*argument);
      }
    }
    details_.calls.push_back(std::move(noted));
  }

  bool IsUsers(const clang::FunctionDecl& function) const {
    const clang::FunctionDecl* definition = function.getDefinition();
    if (definition != nullptr) return source_.IsUserCode(definition->getLocation());
    return function.getBuiltinID() == 0 &&
           source_.IsUserCode(function.getFirstDecl()->getLocation());
  }

  OperationReader& reader_;
  const Source& source_;
  Details& details_;
  bool starts_block_ = true;
  llvm::SmallPtrSet<const Expr*, 2> pinned_;
};

}  // namespace

void ReadFlow(const clang::FunctionDecl& function, const Visited& visited, OperationReader& reader,
              Details& details) {
  details.name = function.getName().str();
  details.place = reader.source().PlaceOf(function.getLocation());
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    if (parameter->getName().empty() || parameter->getType().isVolatileQualified()) continue;
    if (auto variable = reader.VariableOf(parameter->getName().str(), parameter->getType())) {
      details.parameters.push_back(*std::move(variable));
    }
  }
  details.result = reader.VariableOf("result", function.getReturnType());
  FlowReader flow(reader, details);
  flow.NoteBlocks(*function.getBody());
  for (const Visited::Node& visit : visited.nodes) flow.Note(*visit.node);
}

}  // namespace seacoral
