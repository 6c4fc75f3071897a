#include "lib/c/contracts/preconditions.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/contracts/term.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Words = std::vector<std::string>;

std::vector<Tokens> Split(Tokens tokens, const std::vector<size_t>& operators) {
  std::vector<Tokens> parts;
  size_t start = 0;
  for (const size_t at : operators) {
    parts.push_back(tokens.subspan(start, at - start));
    start = at + 1;
  }
  parts.push_back(tokens.subspan(start));
  return parts;
}

// Whether it has, outside brackets, something that binds less tightly than the operators read here.
bool IsOpaque(Tokens tokens) {
  return tokens.empty() || !FindOperators(tokens, {"<==>", "^^", "?", ":", ";"}).empty();
}

// Requires the pointers that the term follows not to be NULL. That loses no test, since the clause
// would be undefined and the test dropped.
void AddGuards(const Term& term, Words& conditions) {
  for (const std::string& pointer : term.followed) {
    const std::string guard = pointer + " != 0";
    if (std::ranges::count(conditions, guard) == 0) conditions.push_back(guard);
  }
}

class PreconditionReader {
 public:
  explicit PreconditionReader(const UnitCode& unit) : unit_(unit) {}

  // Takes what it can of a predicate that holds.
  void Learn(Tokens tokens) {
    tokens = Unwrapped(tokens);
    while (tokens.size() > 2 && tokens[1] == ":") tokens = Unwrapped(tokens.subspan(2));
    if (IsOpaque(tokens)) return;
    const std::vector<size_t> conjunctions = FindOperators(tokens, {"&&"});
    const bool is_simple = FindOperators(tokens, {"==>", "||"}).empty();
    if (is_simple && !conjunctions.empty()) {
      for (const Tokens part : Split(tokens, conjunctions)) Learn(part);
    } else if (is_simple && (tokens[0] == "\\valid" || tokens[0] == "\\valid_read")) {
      LearnValid(Unwrapped(tokens.subspan(1)));
    } else if (is_simple && tokens[0] != "!") {
      Comparisons(tokens, true, assumptions_);
    } else if (const std::optional<std::string> condition = Exact(tokens)) {
      assumptions_.push_back(*condition);
    }
  }

  bool AddTo(Settings* settings) const {
    if (!assumptions_.empty()) {
      settings->project.assume.push_back(absl::StrJoin(assumptions_, " && "));
    }
    // A mapping rules out negative sizes, and overlapping arrays of different sizes.
    const std::string size = sizes_.size() == 1 ? *sizes_.begin() : "";
    for (const std::string& pointer : arrays_) {
      if (non_negative_.contains(size)) {
        settings->pointers.size_mappings.push_back(StrCat(pointer, ":", size));
      } else {
        settings->pointers.arrays.push_back(pointer);
      }
    }
    return !assumptions_.empty() || !arrays_.empty();
  }

 private:
  // In `\valid(p + (0 .. n - 1))`, the last index is `n - 1`.
  void LearnValid(Tokens tokens) {
    const std::vector<Tokens> parts = Split(tokens, FindOperators(tokens, {"+"}));
    const std::optional<Term> pointer = ReadTerm(parts[0], unit_);
    if (!pointer || pointer->kind != Term::Kind::kPointer || pointer->type == nullptr) return;
    if (parts.size() == 1) {
      AddGuards(*pointer, assumptions_);
      return AddGuards({.followed = {pointer->text}}, assumptions_);
    }
    const Tokens range = Unwrapped(parts[1]);
    if (parts.size() > 2 || range.size() < 3 || range[0] != "0" || range[1] != "..") return;
    const bool is_unstated = pointer->type->extent == Type::kOne;
    if (is_unstated && !absl::StrContains(pointer->text, '*')) arrays_.insert(pointer->text);
    const Tokens last = range.subspan(2);
    std::optional<Term> size;
    if (last.size() > 2 && last[last.size() - 2] == "-" && last.back() == "1") {
      size = ReadTerm(last.first(last.size() - 2), unit_);
    }
    const bool can_map = size && size->kind == Term::Kind::kInteger && size->type != nullptr &&
                         !size->type->length.has_value() && !absl::StrContains(size->text, '*');
    sizes_.insert(can_map ? size->text : "");
    if (can_map && size->least == 0) non_negative_.insert(size->text);
  }

  // Adds the links of a chain such as `0 <= i < n`. Returns whether it could say them all.
  bool Comparisons(Tokens tokens, bool holds, Words& conditions) {
    const std::vector<size_t> relations = FindOperators(tokens, {"<", "<=", ">", ">=", "==", "!="});
    const std::vector<Tokens> sides = Split(tokens, relations);
    bool is_whole = !relations.empty();
    for (size_t i = 0; i < relations.size(); ++i) {
      const std::string& relation = tokens[relations[i]];
      const std::optional<Term> left = ReadTerm(sides[i], unit_);
      const std::optional<Term> right = ReadTerm(sides[i + 1], unit_);
      const auto condition = left && right ? Compare(*left, relation, *right) : std::nullopt;
      is_whole = is_whole && condition;
      if (!left || !right || !condition) continue;
      AddGuards(*left, conditions);
      AddGuards(*right, conditions);
      if (std::ranges::count(conditions, *condition) == 0) conditions.push_back(*condition);
      if (holds && relation[0] == '<') NoteOrder(*left, *right);
      if (holds && relation[0] == '>') NoteOrder(*right, *left);
    }
    return is_whole;
  }

  void NoteOrder(const Term& lesser, const Term& greater) {
    if (lesser.kind != Term::Kind::kInteger || greater.type == nullptr) return;
    if (lesser.least >= 0 || non_negative_.contains(lesser.text))
      non_negative_.insert(greater.text);
  }

  // The predicate in C, if all of it can be said.
  std::optional<std::string> Exact(Tokens tokens) {
    tokens = Unwrapped(tokens);
    if (IsOpaque(tokens)) return std::nullopt;
    for (const absl::string_view connective : {"==>", "||", "&&"}) {
      const std::vector<size_t> found = FindOperators(tokens, {connective});
      if (found.empty()) continue;
      const std::optional<std::string> left = Exact(tokens.first(found[0]));
      const std::optional<std::string> right = Exact(tokens.subspan(found[0] + 1));
      if (!left || !right) return std::nullopt;
      if (connective == "==>") return StrCat("(!", *left, " || ", *right, ")");
      return StrCat("(", *left, " ", connective, " ", *right, ")");
    }
    if (tokens[0] == "!" && Unwrapped(tokens.subspan(1)).size() < tokens.size() - 1) {
      const std::optional<std::string> negated = Exact(tokens.subspan(1));
      return negated ? std::optional("!" + *negated) : std::nullopt;
    }
    Words conditions;
    if (!Comparisons(tokens, false, conditions)) return std::nullopt;
    return StrCat("(", absl::StrJoin(conditions, " && "), ")");
  }

  const UnitCode& unit_;
  Words assumptions_;
  std::set<std::string> arrays_;
  std::set<std::string> sizes_;  // Of all the ranges; empty for one that is no plain integer.
  std::set<std::string> non_negative_;
};

}  // namespace

bool StatePreconditions(const std::vector<std::string>& predicates, const UnitCode& unit,
                        Settings* settings) {
  PreconditionReader reader(unit);
  for (const std::string& predicate : predicates) reader.Learn(Tokenize(predicate));
  return reader.AddTo(settings);
}

}  // namespace seacoral
