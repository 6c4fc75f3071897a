#include "lib/c/contracts/translation.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/c/contracts/quote.h"
#include "lib/support/files.h"

namespace seacoral {
namespace {

using absl::StartsWith;
using absl::StrAppend;
using absl::StrCat;
using absl::StrContains;
using Lines = std::span<const absl::string_view>;

constexpr absl::string_view kGenerated = "__gen_e_acsl_";
constexpr size_t kNone = absl::string_view::npos;

// Frama-C puts a function's braces, and no others, in the first column. This has the head too.
Lines DefinitionOf(Lines lines, absl::string_view function) {
  const std::string head = StrCat(function, "(");
  for (auto brace = lines.begin(); (brace = std::find(brace, lines.end(), "{")) != lines.end();) {
    auto first = brace - 1;
    while (first != lines.begin() && StartsWith(*first, "   ")) --first;
    brace = std::find(brace, lines.end(), "}");
    const size_t at = first->find(head);
    if (at != kNone && at > 0 && StrContains(" *(", (*first)[at - 1])) return {first, brace};
  }
  return {};
}

// The function whose contract E-ACSL checks around this one's call; empty if it has none. Frama-C
// renames a static function whose name another file has too.
absl::string_view GuardedCallee(Lines caller) {
  for (const absl::string_view line : caller) {
    const size_t at = line.find(kGenerated);
    if (at == kNone) continue;
    const absl::string_view name = line.substr(at + kGenerated.size());
    return name.substr(0, name.find('('));
  }
  return "";
}

// The clauses of the contract that is printed above a definition.
std::vector<std::string> ContractOf(Lines lines, Lines definition) {
  std::vector<std::string> clauses;
  const absl::string_view* first = definition.data();
  while (first != lines.data() && !StartsWith(*first, "/*@ ")) --first;
  for (; first != definition.data(); ++first) {
    const size_t indent = first->find_first_not_of(' ');
    const bool in_behavior = !clauses.empty() && StartsWith(clauses.back(), "behavior ");
    if (clauses.empty() || (indent == 4 && (in_behavior || absl::EndsWith(clauses.back(), ";")))) {
      clauses.emplace_back();
    }
    const absl::string_view text = absl::StripSuffix(absl::StripPrefix(*first, "/*@"), "*/");
    clauses.back() = JoinLines(StrCat(clauses.back(), " ", text));
  }
  return clauses;
}

std::string KeywordOf(absl::string_view kind, absl::string_view predicate) {
  if (kind == "RTE") return "";
  for (const char* property : {"complete", "disjoint"}) {
    if (StrContains(predicate, "behaviors ") && absl::EndsWith(predicate, property))
      return property;
  }
  if (kind == "Precondition") return "requires";
  if (kind == "Postcondition") return "ensures";
  if (kind == "Invariant") return "loop invariant";
  return kind == "Variant" ? "loop variant" : "assert";
}

const char* RoleOf(const Contracts::Clause& clause) {
  if (clause.keyword.empty()) return "SC_CLAUSE_GUARD";
  return clause.keyword == "requires" ? "SC_CLAUSE_REQUIRES" : "SC_CLAUSE_OTHER";
}

class Adapter {
 public:
  Adapter(const EAcslOutput& output, const UnitCode& unit)
      : aliases_(output.aliases), unit_(unit), lines_(absl::StrSplit(output.program, '\n')) {}

  Translation Run() && {
    const absl::string_view entry = GuardedCallee(DefinitionOf(lines_, unit_.entry.caller));
    const Lines guard = entry.empty() ? Lines() : DefinitionOf(lines_, StrCat(kGenerated, entry));
    const auto call = std::ranges::find_if(guard, [&](absl::string_view line) {
      return line.find_first_not_of(' ') == 2 && StrContains(line, StrCat(" ", entry, "("));
    });
    const Lines globals = DefinitionOf(lines_, "__e_acsl_globals_init");
    const absl::string_view* body = call != guard.end() ? &*call : nullptr;
    std::string& program = result_.contracts.program;
    program = WeakenUnreachable(globals);
    size_t first_clause = 0;
    for (const absl::string_view& line : lines_) {
      if (&line == guard.data()) first_clause = result_.contracts.clauses.size();
      if (&line == body) {
        program += "  sc_contract_entered();\n";
        NotePrecondition(ContractOf(lines_, guard), first_clause);
      }
      const bool in_globals = &line >= globals.data() && &line < globals.data() + globals.size();
      StrAppend(&program, in_globals ? AdaptGlobal(line) : Widen(line, AdaptLine(line)), "\n");
    }
    StrAppend(&program, "const int sc_contract_guards_entry = ", body != nullptr ? 1 : 0, ";\n");
    return std::move(result_);
  }

 private:
  void NotePrecondition(const std::vector<std::string>& contract, size_t first_clause) {
    std::ptrdiff_t stated = 0;
    for (const std::string& clause : contract) {
      stated += std::ranges::count(std::vector<absl::string_view>(absl::StrSplit(clause, ' ')),
                                   "requires");
      absl::string_view predicate = clause;
      if (!absl::ConsumePrefix(&predicate, "requires ")) continue;
      result_.preconditions.emplace_back(absl::StripSuffix(predicate, ";"));
    }
    Contracts& contracts = result_.contracts;
    const std::ptrdiff_t checked =
        std::ranges::count(std::span(contracts.clauses).subspan(first_clause), "requires",
                           &Contracts::Clause::keyword);
    contracts.has_precondition = stated > 0;
    contracts.skips_precondition = checked < stated;
  }

  // E-ACSL takes the address of every function and global, but what no test reaches need not exist.
  std::string WeakenUnreachable(Lines globals) const {
    std::set<absl::string_view> strong(unit_.external_calls.begin(), unit_.external_calls.end());
    for (const absl::string_view line : lines_) {
      if (StartsWith(line, "  ") || !StrContains(line, "static ")) continue;
      for (const absl::string_view word : absl::StrSplit(line, absl::ByAnyChar(" *()[;"))) {
        strong.insert(word);
      }
    }
    std::string pragmas;
    for (absl::string_view line : globals) {
      if (!absl::ConsumePrefix(&line, "    __e_acsl_full_init((void *)(")) continue;
      const absl::string_view name = absl::StripPrefix(line.substr(0, line.find(')')), "& ");
      if (!strong.contains(name)) StrAppend(&pragmas, "#pragma weak ", name, "\n");
    }
    return pragmas;
  }

  // E-ACSL 25 compares an int with an unsigned one as C does, where ACSL compares the numbers. Its
  // own casts cannot be told from those of a clause, so this needs the clauses to have none.
  std::string Widen(absl::string_view line, std::string adapted) {
    if (!line.empty() && absl::ascii_isalpha(line[0]))
      in_generated_ = StrContains(line, "__gen_e_acsl_");
    in_check_ |= StrContains(line, "__e_acsl_assert(");
    if ((in_generated_ || in_check_) && !clauses_cast_)
      absl::StrReplaceAll({{"(unsigned int)", "(long)"}}, &adapted);
    in_check_ &= !absl::EndsWith(line, ";");
    return adapted;
  }

  bool ClausesCast() const {
    bool in_annotation = false;
    for (const absl::string_view line : lines_) {
      in_annotation |= StrContains(line, "/*@");
      if (in_annotation && (StrContains(line, "(unsigned int)") || StrContains(line, "(uint")))
        return true;
      in_annotation &= !StrContains(line, "*/");
    }
    return false;
  }

  static std::string AdaptGlobal(absl::string_view line) {
    return absl::StrReplaceAll(line, {{"__e_acsl_store_block(", "sc_contract_store("},
                                      {"__e_acsl_full_init(", "sc_contract_initialize("}});
  }

  std::string AdaptLine(absl::string_view line) {
    // Frama-C guesses at the builtins that it does not know, and Clang knows better.
    in_guess_ |= StrContains(line, "/* missing proto */ __builtin_");
    if (in_guess_) {
      in_guess_ = !absl::EndsWith(line, ";");
      return "";
    }
    absl::string_view statement = absl::StripLeadingAsciiWhitespace(line);
    if (absl::ConsumePrefix(&statement, "__e_acsl_assert(")) {
      return StrCat("SC_CHECK_CLAUSE(", statement);
    }
    const std::pair<absl::string_view, absl::string_view> sides =
        absl::StrSplit(statement, absl::MaxSplits(" = ", 1));
    const auto [target, value] = sides;
    if (value.empty() || StrContains(target, ' ')) return std::string(line);
    if (target == "__gen_e_acsl_at" || StartsWith(target, "__gen_e_acsl_at_")) {
      return StrCat("if (sc_contract_is_defined()) ", statement);
    }
    const std::pair<absl::string_view, std::string> member = absl::StrSplit(target, '.');
    if (!StartsWith(member.first, "__gen_e_acsl_assert_data")) return std::string(line);
    return AdaptField(member.first, member.second, absl::StripSuffix(value, ";"));
  }

  // E-ACSL sets the fields that describe a check one by one. Only `name` comes after `line`.
  std::string AdaptField(absl::string_view data, const std::string& field,
                         absl::string_view value) {
    absl::CUnescape(absl::StripPrefix(absl::StripSuffix(value, "\""), "\""), &fields_[field]);
    // Frama-C asserts that no function runs off its end, which C allows.
    if (field == "name" && fields_[field] == "missing_return") {
      return StrCat(data, ".blocking = SC_CLAUSE_IGNORED;");
    }
    if (field != "line") return "";
    std::vector<Contracts::Clause>& clauses = result_.contracts.clauses;
    clauses.push_back(DescribedClause());
    return StrCat(data, ".line = ", clauses.size() - 1, "; ", data,
                  ".blocking = ", RoleOf(clauses.back()), ";");
  }

  Contracts::Clause DescribedClause() {
    const std::filesystem::path file = aliases_.FileNamed(fields_["file"]);
    Contracts::Clause clause = {
        .keyword = KeywordOf(fields_["kind"], fields_["pred_txt"]),
        .predicate = JoinLines(fields_["pred_txt"]),
        .function = std::string(absl::StripPrefix(fields_["fct"], "sc_user_")),
        .file = DisplayPath(file, unit_.project_dir)};
    if (!absl::SimpleAtoi(fields_["line"], &clause.line) || clause.keyword.empty()) return clause;
    const auto [source, is_new] = sources_.try_emplace(file);
    if (is_new) source->second = ReadFile(file).value_or("");
    clause.quote = ClauseAt(source->second, clause.line, clause.keyword);
    if (clause.quote.empty()) {
      const bool has_keyword = absl::EndsWith(clause.predicate, clause.keyword);
      clause.quote = has_keyword ? clause.predicate : StrCat(clause.keyword, " ", clause.predicate);
    }
    return clause;
  }

  const FileAliases& aliases_;
  const UnitCode& unit_;
  const std::vector<absl::string_view> lines_;
  std::map<std::string, std::string> fields_;
  std::map<std::filesystem::path, std::string> sources_;
  const bool clauses_cast_ = ClausesCast();
  bool in_guess_ = false;
  bool in_generated_ = false;
  bool in_check_ = false;
  Translation result_;
};

}  // namespace

Translation Adapt(const EAcslOutput& output, const UnitCode& unit) {
  return Adapter(output, unit).Run();
}

}  // namespace seacoral
