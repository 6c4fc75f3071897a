#include "lib/c/program/ast/mutations.h"

#include <map>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/types.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using absl::StrCat;
using absl::Substitute;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

constexpr size_t kLongestSummarized = 60;

// What may take the place of an operator or of its compound assignment.
std::vector<std::string> StandInsFor(const std::string& symbol) {
  static const auto& all = *new std::map<std::string, std::vector<std::string>>{
      {"<", {"<=", ">"}}, {"<=", {"<"}},  {">", {">=", "<"}}, {">=", {">"}},  {"==", {"!="}},
      {"!=", {"=="}},     {"&&", {"||"}}, {"||", {"&&"}},     {"+", {"-"}},   {"-", {"+"}},
      {"*", {"/"}},       {"/", {"*"}},   {"%", {"/"}},       {"&", {"|"}},   {"|", {"&"}},
      {"^", {"|"}},       {"<<", {">>"}}, {">>", {"<<"}},     {"++", {"--"}}, {"--", {"++"}}};
  const auto found = all.find(symbol);
  return found != all.end() ? found->second : std::vector<std::string>();
}

std::string Chosen(size_t mutant) { return Substitute("SC_MUTANT($0)", Mutation::SiteOf(mutant)); }
std::string Met(size_t mutant) {
  return Substitute("SC_HIT(SC_LABEL($0))", Mutation::SiteOf(mutant));
}
std::string MetIf(size_t mutant, const std::string& condition) {
  return Substitute("SC_WHEN($0) $1 SC_NEHW($0)", Mutation::SiteOf(mutant), condition);
}

// The statements directly inside this one.
std::vector<const Stmt*> StatementsOf(const Stmt& node) {
  if (llvm::isa<clang::CompoundStmt>(node)) return {node.child_begin(), node.child_end()};
  if (const auto* branch = dyn_cast<clang::IfStmt>(&node))
    return {branch->getThen(), branch->getElse()};
  if (const auto* loop = dyn_cast<clang::ForStmt>(&node)) return {loop->getBody()};
  if (const auto* loop = dyn_cast<clang::WhileStmt>(&node)) return {loop->getBody()};
  if (const auto* loop = dyn_cast<clang::DoStmt>(&node)) return {loop->getBody()};
  if (const auto* arm = dyn_cast<clang::SwitchCase>(&node)) return {arm->getSubStmt()};
  if (const auto* label = dyn_cast<clang::LabelStmt>(&node)) return {label->getSubStmt()};
  return {};
}

class MutationReader {
 public:
  explicit MutationReader(const Source& source)
      : source_(source), context_(source.context()), manager_(context_.getSourceManager()) {}

  std::vector<Mutation> Read(const Stmt& body) && {
    Walk(&body);
    return std::move(mutations_);
  }

 private:
  using Mutant = Mutation::Mutant;

  // Nothing unless the function's own text has the tokens in one piece, as a macro's body has not.
  std::optional<Mutant> Replacing(clang::SourceRange tokens, const std::string& text) const {
    const clang::CharSourceRange range = clang::Lexer::makeFileCharRange(
        clang::CharSourceRange::getTokenRange(tokens), manager_, context_.getLangOpts());
    if (range.isInvalid()) return std::nullopt;
    const auto [file, begin] = manager_.getDecomposedLoc(range.getBegin());
    const size_t end = manager_.getFileOffset(range.getEnd());
    const llvm::StringRef all = manager_.getBufferData(file);
    const llvm::StringRef head = all.slice(all.take_front(begin).find_last_of("\r\n") + 1, begin);
    const llvm::StringRef line = all.slice(begin - head.size(), all.find_first_of("\r\n", begin));
    Mutant mutant = {source_.PlaceOf(range.getBegin()), source_.IndexOf(tokens.getBegin())};
    mutant.change.set_before(line.trim().str());
    const std::string after = head.str() + text + line.substr(head.size() + end - begin).str();
    mutant.change.set_after(std::string(absl::StripAsciiWhitespace(after)));
    return mutant;
  }

  std::string Brief(const Stmt& node) const {
    const Span span = source_.SpanOf(node);
    const std::string text = IsShort(span) ? source_.TextOf(span) : "";
    return text.empty() || text.size() > kLongestSummarized
               ? text.substr(0, kLongestSummarized) + "..."
               : text;
  }

  std::optional<Mutant> Swapping(const clang::BinaryOperator& binary,
                                 const std::string& symbol) const {
    std::optional<Mutant> mutant = Replacing(binary.getOperatorLoc(), symbol);
    if (!mutant) return mutant;
    mutant->change.set_summary(Substitute("$0 $1 $2 becomes $0 $3 $2", Brief(*binary.getLHS()),
                                          binary.getOpcodeStr().str(), Brief(*binary.getRHS()),
                                          symbol));
    return mutant;
  }

  // The mutant in which a number is greater by one, with that number's code.
  std::optional<std::pair<Mutant, std::string>> Raising(const Expr& operand,
                                                        const Stmt& whole) const {
    const auto* number = dyn_cast<clang::IntegerLiteral>(operand.IgnoreParenImpCasts());
    if (number == nullptr || number->getValue().getActiveBits() > 62) return std::nullopt;
    const uint64_t next = number->getValue().getZExtValue() + 1;
    const std::string text = source_.TextOf(*number);
    const bool is_named = !absl::ascii_isdigit(text[0]);
    const std::string raised = is_named                 ? StrCat("(", text, " + 1)")
                               : text.starts_with("0x") ? StrCat("0x", absl::Hex(next))
                                                        : StrCat(next);
    std::optional<Mutant> mutant = Replacing(number->getSourceRange(), raised);
    if (!mutant) return std::nullopt;
    mutant->change.set_summary(Substitute("$0 becomes $1 in $2", text, raised, Brief(whole)));
    return {
        {*mutant, Substitute("(($0)$1ULL)", ArithmeticName(number->getType(), context_), next)}};
  }

  // The start of a declaration that keeps the operand's value. Empty if none can.
  std::string Keeping(const Expr& operand, const char* name) const {
    const clang::QualType type = operand.getType();
    if (type->isRealType() && !type->isBitIntType())
      return StrCat(ArithmeticName(type, context_), " ", name, " = (");
    const bool is_plain = type->isPointerType() && !type->isVariablyModifiedType() &&
                          !source_.HasBrace(source_.SpanOf(operand));
    return is_plain ? StrCat("__auto_type ", name, " = ((void)0, ") : "";
  }

  // Holds whenever the other operator gives another value, and cannot fault.
  static std::string MayDiffer(const clang::BinaryOperator& binary, const std::string& value,
                               const std::string& other) {
    if (binary.isComparisonOp() || binary.isBitwiseOp()) return StrCat(value, " != ", other);
    const bool zero_hides = binary.isAdditiveOp() || binary.isShiftOp();
    return zero_hides && binary.getRHS()->getType()->isIntegerType() ? "sc_right != 0" : "1";
  }

  // Each operand is evaluated once, and then the operator or one of its mutants.
  void MutateOperator(const clang::BinaryOperator& binary) {
    const Expr& left = *binary.getLHS();
    const Expr& right = *binary.getRHS();
    const std::string symbol = binary.getOpcodeStr().str();
    const std::string first = Keeping(left, "sc_left");
    const std::string second = Keeping(right, "sc_right");
    const bool compares = binary.isComparisonOp();
    if (first.empty() || second.empty() || !IsShort(source_.SpanOf(binary)) ||
        (right.getType()->isPointerType() && !compares))
      return;
    const std::string value = StrCat("(sc_left ", symbol, " sc_right)");
    Mutation mutation;
    std::string labels;
    std::string choices;
    const auto add = [&](Mutant mutant, const std::string& other) {
      const size_t index = mutation.mutants.size();
      absl::StrAppend(&labels, MetIf(index, MayDiffer(binary, value, other)), ";");
      absl::StrAppend(&choices, Chosen(index), " ? ", other, " : ");
      mutation.mutants.push_back(std::move(mutant));
    };
    for (const std::string& other : StandInsFor(symbol)) {
      std::optional<Mutant> mutant = Swapping(binary, other);
      if (!mutant) continue;
      if (binary.isRelationalOp() && other[0] == symbol[0])
        mutant->condition = StrCat(Brief(left), " == ", Brief(right));
      add(*mutant, StrCat("(sc_left ", other, " sc_right)"));
    }
    // A bound is judged with its comparison, since most values are far from it.
    const auto raised = compares || binary.isBitwiseOp() ? Raising(right, binary) : std::nullopt;
    if (raised && right.getType()->isRealType()) {
      seen_.insert(right.IgnoreParenImpCasts());
      add(raised->first,
          Substitute("(sc_left $0 (__typeof__(sc_right))$1)", symbol, raised->second));
    }
    if (mutation.mutants.empty()) return;
    mutation.wrap = {source_.SpanOf(binary),
                     "({",
                     StrCat(labels, choices, value, "; })"),
                     {{source_.SpanOf(left), first, ");"}, {source_.SpanOf(right), second, ");"}},
                     source_.IndexOf(binary.getOperatorLoc())};
    mutations_.push_back(std::move(mutation));
  }

  // The two connectives can only differ where `&&` is false, or `||` true.
  void MutateConnective(const clang::BinaryOperator& binary) {
    const int is_or = binary.getOpcode() == clang::BO_LOr ? 1 : 0;
    const std::optional<Mutant> mutant = Swapping(binary, is_or != 0 ? "&&" : "||");
    if (!mutant || !binary.getType()->isIntegerType() || !IsShort(source_.SpanOf(binary))) return;
    const std::string decisive = Substitute("($0 ^ $1)", is_or, Chosen(0));
    mutations_.push_back(
        {{*mutant},
         {source_.SpanOf(binary),
          "({ int sc_truth =",
          Substitute("; $0; sc_truth; })", MetIf(0, StrCat("sc_truth == ", is_or))),
          {{source_.SpanOf(*binary.getLHS()), "!(", ")"},
           {source_.SpanOf(*binary.getRHS()), StrCat("== ", decisive, " ? !!("),
            StrCat(") : ", decisive)}},
          source_.IndexOf(binary.getOperatorLoc())}});
  }

  // The mutant is a copy of the code, which has no hook for a register.
  void MutateByCopy(const Expr& node, clang::SourceLocation token, const std::string& symbol) {
    const Span span = source_.SpanOf(node);
    const auto is_volatile = [](const Stmt& part) {
      return llvm::isa<Expr>(part) && llvm::cast<Expr>(part).getType().isVolatileQualified();
    };
    std::optional<Mutant> mutant = Replacing(token, symbol);
    if (!mutant || !IsShort(span) || source_.HasBrace(span) || AnyNode(node, is_volatile) ||
        !node.getType()->isScalarType())
      return;
    const uint32_t at = source_.IndexOf(token);
    const std::string copy = StrCat(at > span.first ? source_.Join({span.first, at - 1}, true) : "",
                                    " ", symbol, " ", source_.Join({at + 1, span.last}, true));
    mutant->change.set_summary(
        StrCat(source_.text().tokens[at].text, " becomes ", symbol, " in ", Brief(node)));
    mutations_.push_back(
        {{*mutant}, {span, Substitute("($0, $1 ? ($2) : (", Met(0), Chosen(0), copy), "))"}});
  }

  void MutateNumber(const Expr& number, const Stmt& whole) {
    const auto raised = Raising(number, whole);
    if (!raised) return;
    mutations_.push_back({{raised->first},
                          {source_.SpanOf(number),
                           Substitute("($0, $1 ? $2 : ", Met(0), Chosen(0), raised->second), ")"}});
  }

  void Drop(const Stmt& statement) {
    const auto* expression = dyn_cast<Expr>(&statement);
    const bool is_macro =
        llvm::isa<clang::DoStmt>(statement) && statement.getBeginLoc().isMacroID();
    if (expression != nullptr ? !expression->HasSideEffects(context_) : !is_macro) return;
    std::optional<Mutant> mutant = Replacing(statement.getSourceRange(), "");
    if (!mutant || source_.AnnotationAt(statement.getBeginLoc())) return;
    mutant->change.set_summary(Brief(statement) + " is dropped");
    const char* before = is_macro ? "if ($0, $1) {} else" : "($0, $1 ? (void)0 : (void)(";
    mutations_.push_back(
        {{*mutant},
         {source_.SpanOf(statement), Substitute(before, Met(0), Chosen(0)), is_macro ? "" : "))"}});
  }

  void MutateExpression(const Expr& node, const Stmt& whole) {
    if (const auto* update = dyn_cast<clang::CompoundAssignOperator>(&node)) {
      for (const std::string& other : StandInsFor(update->getOpcodeStr().drop_back().str()))
        MutateByCopy(node, update->getOperatorLoc(), other + "=");
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      if (binary->isLogicalOp()) return MutateConnective(*binary);
      if (!binary->isAssignmentOp() && !binary->isCommaOp()) MutateOperator(*binary);
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
      if (unary->isIncrementDecrementOp())
        MutateByCopy(node, unary->getOperatorLoc(), unary->isIncrementOp() ? "--" : "++");
    } else if (llvm::isa<clang::IntegerLiteral>(node)) {
      MutateNumber(node, whole);
    }
  }

  // Whether it is not evaluated, has to stay a constant, or only checks the code.
  bool IsOffLimits(const Stmt& node) const {
    if (const auto* cast = dyn_cast<clang::CastExpr>(&node))
      return cast->getCastKind() == clang::CK_NullToPointer;
    return llvm::isa<clang::ConstantExpr, clang::UnaryExprOrTypeTraitExpr, clang::AsmStmt,
                     clang::OffsetOfExpr, clang::ChooseExpr, clang::GenericSelectionExpr,
                     clang::AtomicExpr, clang::ShuffleVectorExpr>(node) ||
           (llvm::isa<Expr>(node) &&
            source_.AnnotationAt(llvm::cast<Expr>(node).getExprLoc()).has_value());
  }

  // Clang lets such a variable be used in a case label, or as the length of an array.
  bool IsConstant(const clang::VarDecl& variable) const {
    return variable.getType().isConstQualified() && variable.hasInit() &&
           variable.getInit()->isEvaluatable(context_);
  }

  void WalkParts(const Stmt& node, const Stmt& whole) {
    if (const auto* group = dyn_cast<clang::DeclStmt>(&node)) {
      for (const clang::Decl* declaration : group->decls()) {
        const auto* variable = dyn_cast<clang::VarDecl>(declaration);
        if (variable != nullptr && variable->hasLocalStorage() && !IsConstant(*variable))
          Walk(variable->getInit(), &node);
      }
      return;
    }
    const auto* call = dyn_cast<clang::CallExpr>(&node);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    const bool is_builtin = callee != nullptr && callee->getName().starts_with("__builtin_");
    for (const Stmt* child : node.children()) {
      if (!is_builtin || !llvm::cast<Expr>(child)->isEvaluatable(context_)) Walk(child, &whole);
    }
  }

  // `around` is what a summary shows of a number's surroundings.
  void Walk(const Stmt* node, const Stmt* around = nullptr) {
    if (node == nullptr || IsOffLimits(*node) || !seen_.insert(node).second) return;
    const bool is_wrapper =
        llvm::isa<clang::CastExpr, clang::ParenExpr, clang::IntegerLiteral, clang::UnaryOperator>(
            node);
    const Stmt& whole = is_wrapper && around != nullptr ? *around : *node;
    // The last statement in `({ })` gives it its value.
    if (const auto* block = dyn_cast<clang::StmtExpr>(node)) {
      const auto backwards = llvm::reverse(block->getSubStmt()->body());
      const auto last = llvm::find_if_not(backwards, llvm::IsaPred<clang::NullStmt>);
      if (last != backwards.end()) kept_.insert(*last);
    }
    if (const auto* expression = dyn_cast<Expr>(node)) MutateExpression(*expression, whole);
    WalkParts(*node, whole);
    for (const Stmt* statement : StatementsOf(*node)) {
      if (statement != nullptr && !kept_.contains(statement)) Drop(*statement);
    }
  }

  const Source& source_;
  clang::ASTContext& context_;
  const clang::SourceManager& manager_;
  llvm::SmallPtrSet<const Stmt*, 32> seen_;
  llvm::SmallPtrSet<const Stmt*, 4> kept_;
  std::vector<Mutation> mutations_;
};

}  // namespace

std::vector<Mutation> ReadMutations(const clang::FunctionDecl& function, const Source& source) {
  return MutationReader(source).Read(*function.getBody());
}

}  // namespace seacoral
