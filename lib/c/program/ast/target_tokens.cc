#include "lib/c/program/ast/target_tokens.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/TargetInfo.h"
#include "lib/c/program/flag_kinds.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seacoral {
namespace {

namespace tok = clang::tok;
using absl::StrCat;
using Run = std::vector<clang::Token>;

constexpr char kPlacingAttributes[] =
    "interrupt isr signal progmem OS_main OS_task pcs target long_call short_call noinit "
    "persistent "
    "address_space cmse_nonsecure_* critical reentrant wakeup";
constexpr char kPlacingWords[] =
    "__interrupt __irq __fiq __nested __monitor __task __no_init __root __ramfunc __flash __memx";
constexpr char kProcessorBuiltins[] =
    "__builtin_arm_* __builtin_avr_* __builtin_riscv_* __builtin_xtensa_*";

void Extend(Run& tokens, const Run& more) { tokens.insert(tokens.end(), more.begin(), more.end()); }

Run Inside(const Run& group) {
  return group.size() < 2 ? Run() : Run(group.begin() + 1, group.end() - 1);
}

// The parts between the separators that no parenthesis holds. `::` is two colons.
std::vector<Run> SplitAt(tok::TokenKind separator, const Run& tokens) {
  std::vector<Run> parts(1);
  int depth = 0;
  for (const clang::Token& token : tokens) {
    depth += (token.is(tok::l_paren) ? 1 : 0) - (token.is(tok::r_paren) ? 1 : 0);
    if (depth == 0 && separator == tok::colon && token.is(tok::coloncolon)) {
      parts.resize(parts.size() + 2);
    } else if (depth == 0 && token.is(separator)) {
      parts.emplace_back();
    } else {
      parts.back().push_back(token);
    }
  }
  return parts;
}

// The first word of the text of string literals; empty if they have none.
std::string FirstWord(std::string literals) {
  for (size_t at = 0; (at = literals.find('\\', at)) != std::string::npos;)
    literals.replace(at, 2, " ");
  llvm::SmallVector<llvm::StringRef> found;
  return llvm::Regex("[A-Za-z]+").match(literals, &found) ? found[0].lower() : "";
}

std::string StubDeclaration(const std::string& name) {
  return StrCat("unsigned long long ", name, "(int output, ...);");
}

}  // namespace

clang::Token TargetTokens::Next() {
  const llvm::SaveAndRestore reading(is_reading_on_, true);
  clang::Token token;
  preprocessor_.Lex(token);
  return token;
}

// From `first` to the parenthesis that closes it. Only `first` if it opens none.
Run TargetTokens::Parenthesized(const clang::Token& first) {
  Run tokens = {first};
  for (int depth = first.is(tok::l_paren) ? 1 : 0; depth > 0 && tokens.back().isNot(tok::eof);) {
    const clang::Token& token = tokens.emplace_back(Next());
    depth += (token.is(tok::l_paren) ? 1 : 0) - (token.is(tok::r_paren) ? 1 : 0);
  }
  return tokens;
}

// The text is taken for the body of a system header's macro, so it gets no labels.
void TargetTokens::Add(const std::string& text, Run& tokens) const {
  clang::SourceManager& manager = preprocessor_.getSourceManager();
  const clang::FileID file =
      manager.createFileID(llvm::MemoryBuffer::getMemBufferCopy(text), clang::SrcMgr::C_System);
  clang::Lexer lexer(file, manager.getBufferOrFake(file), manager, preprocessor_.getLangOpts());
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.is(tok::raw_identifier)) preprocessor_.LookUpIdentifierInfo(token);
    token.setLocation(
        manager.createExpansionLoc(token.getLocation(), place_, place_, token.getLength()));
    tokens.push_back(token);
  }
}

void TargetTokens::Refuse(const clang::Token& word, const char* why) const {
  clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
  diagnostics.Report(word.getLocation(),
                     diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Fatal,
                                                 "SeaCoral cannot honour `%0' %1"))
      << Spelling(word) << why;
}

std::string TargetTokens::Spelling(const clang::Token& token) const {
  return token.isAnnotation() ? "" : preprocessor_.getSpelling(token);
}

// Each output in a register is the result of one call. The other operands go to the first, so that
// a prover knows what the assembly can reach.
Run TargetTokens::StubCalls(const Run& inside) const {
  std::vector<Run> sections = SplitAt(tok::colon, inside);
  sections.resize(3);
  std::string text;
  for (const clang::Token& token : sections[0]) text += Spelling(token);
  const std::string instruction = FirstWord(text);
  const std::string stub = "sc_asm_" + instruction;
  std::vector<Run> outputs;
  Run arguments;
  for (const bool is_output : {true, false}) {
    for (const Run& operand : SplitAt(tok::comma, sections[is_output ? 1 : 2])) {
      const auto open = std::ranges::find(operand, tok::l_paren, &clang::Token::getKind);
      if (open == operand.begin() || open == operand.end()) continue;
      const bool is_in_memory = Spelling(open[-1]).find_first_of("mQoA") != std::string::npos &&
                                Spelling(open[-1]).find('r') == std::string::npos;
      if (is_output && !is_in_memory && !instruction.empty()) {
        outputs.emplace_back(open, operand.end());
      } else {
        Add(is_output ? ", &" : ", ", arguments);
        arguments.insert(arguments.end(), open, operand.end());
      }
    }
  }
  Run tokens;
  // With no instruction it only keeps an optimizer from moving code.
  const std::string callee = instruction.empty() ? "(void)" : stub;
  Add(StrCat("do { ", instruction.empty() ? "" : StubDeclaration(stub)), tokens);
  for (size_t i = 0; i < outputs.size(); ++i) {
    Add("{ __auto_type sc_output = &", tokens);
    Extend(tokens, outputs[i]);
    Add(StrCat("; union { unsigned long long bits; __typeof__(*sc_output) value; } sc_own = {",
               stub, "(", i),
        tokens);
    Extend(tokens, std::exchange(arguments, {}));
    Add(")}; *sc_output = sc_own.value; }", tokens);
  }
  if (outputs.empty()) {
    Add(callee + "(0", tokens);
    Extend(tokens, arguments);
    Add(");", tokens);
  }
  Add("} while (0)", tokens);
  return tokens;
}

Run TargetTokens::Assembly(const clang::Token& keyword) {
  const bool starts_statement =
      llvm::is_contained(
          {tok::semi, tok::l_brace, tok::r_brace, tok::colon, tok::kw_else, tok::kw_do}, last_) ||
      (last_ == tok::r_paren && braces_ > 0);
  // What is left names the symbol of a function or a variable.
  if (!starts_statement && !declares_register_) return {keyword};
  clang::Token next = Next();
  while (next.isOneOf(tok::kw_volatile, tok::kw_inline)) next = Next();
  if (next.isNot(tok::l_paren)) {
    Refuse(keyword, next.is(tok::kw_goto) ? "with goto" : "unless it is written as for gcc");
    return {next};
  }
  const Run group = Parenthesized(next);
  if (group.back().is(tok::eof)) return group;
  return starts_statement && braces_ > 0 ? StubCalls(Inside(group)) : Run();
}

bool TargetTokens::Keeps(const Run& attribute) const {
  const std::string written = Spelling(attribute[0]);
  llvm::StringRef name = written;
  if (name.consume_front("__")) name.consume_back("__");
  const std::string argument = attribute.size() > 2 ? Spelling(attribute[2]) : "";
  // Only a section that is named as in C can be walked by the code.
  if (name == "section") return clang::isValidAsciiIdentifier(llvm::StringRef(argument).trim('"'));
  // Replay would make a short of it, which is another type than int.
  if (name == "mode")
    return argument != "__HI__" || preprocessor_.getTargetInfo().getIntWidth() > 16;
  return !MatchesAny(kPlacingAttributes, name.str());
}

Run TargetTokens::Attributes(const clang::Token& keyword) {
  const Run group = Parenthesized(Next());
  Run tokens = {keyword};
  if (group.size() < 4 || group.back().is(tok::eof)) {
    Extend(tokens, group);
    return tokens;
  }
  tokens.insert(tokens.end(), group.begin(), group.begin() + 2);
  bool is_same = true;
  for (const Run& attribute : SplitAt(tok::comma, Inside(Inside(group)))) {
    const bool is_naked =
        !attribute.empty() && MatchesAny("naked __naked__", Spelling(attribute[0]));
    const bool is_kept = attribute.empty() || (!is_naked && Keeps(attribute));
    is_same &= is_kept;
    if (!is_kept && !is_naked) continue;
    if (tokens.size() > 3) Add(",", tokens);
    is_naked ? Add(StrCat("annotate(\"", kNakedMark, "\")"), tokens) : Extend(tokens, attribute);
  }
  if (is_same) tokens.resize(1);
  tokens.insert(tokens.end(), is_same ? group.begin() : group.end() - 2, group.end());
  has_changed_ |= !is_same;
  return tokens;
}

Run TargetTokens::VendorWord(const clang::Token& word) {
  const std::string name = word.getIdentifierInfo()->getName().str();
  Run tokens;
  if (name == "__weak") {
    Add("__attribute__((weak))", tokens);
  } else if (name == "__packed") {
    if (!llvm::is_contained({tok::kw_struct, tok::kw_union, tok::r_brace}, last_)) {
      tokens.push_back(Next());
      if (!tokens[0].isOneOf(tok::kw_struct, tok::kw_union))
        Refuse(word, "except on a struct or a union");
    }
    Add("__attribute__((packed))", tokens);
  } else if (MatchesAny(kProcessorBuiltins, name)) {
    const std::string stub = "sc_asm_" + name.substr(name.find('_', sizeof "__builtin_") + 1);
    const Run arguments = Inside(Parenthesized(Next()));
    Add(StrCat("({ ", StubDeclaration(stub), stub, "(0", arguments.empty() ? "" : ","), tokens);
    Extend(tokens, arguments);
    Add("); })", tokens);
  } else if (!MatchesAny(kPlacingWords, name)) {
    return {word};
  }
  return tokens;
}

Run TargetTokens::Replacement(const clang::Token& token) {
  place_ = token.getLocation();
  if (token.is(tok::kw___attribute)) return Attributes(token);
  if (token.isOneOf(tok::at, tok::unknown) && Spelling(token) == "@")
    Refuse(token, "and the address after it");
  // An output of assembly needs an address.
  if (token.is(tok::kw_register)) {
    declares_register_ = true;
    return {};
  }
  Run tokens = {token};
  if (token.is(tok::kw_asm)) tokens = Assembly(token);
  if (token.is(tok::identifier) && token.getIdentifierInfo()->getName().starts_with("__"))
    tokens = VendorWord(token);
  has_changed_ |= tokens.size() != 1;
  return tokens;
}

void TargetTokens::Note(const clang::Token& token) {
  if (token.isAnnotation()) return;
  last_ = token.getKind();
  braces_ += (token.is(tok::l_brace) ? 1 : 0) - (token.is(tok::r_brace) ? 1 : 0);
  if (token.isOneOf(tok::semi, tok::l_brace)) declares_register_ = false;
}

void TargetTokens::Rewrite(clang::Token& token) {
  Run tokens = Replacement(token);
  while (tokens.empty()) tokens = Replacement(Next());
  token = tokens[0];
  Note(token);
  if (tokens.size() == 1) return;
  auto rest = std::make_unique<clang::Token[]>(tokens.size() - 1);
  std::copy(tokens.begin() + 1, tokens.end(), rest.get());
  preprocessor_.EnterTokenStream(std::move(rest), tokens.size() - 1, /*DisableMacroExpansion=*/true,
                                 /*IsReinject=*/false);
}

}  // namespace seacoral
