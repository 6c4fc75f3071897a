#ifndef SEACORAL_LIB_C_PROGRAM_SYNTAX_H_
#define SEACORAL_LIB_C_PROGRAM_SYNTAX_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/program/details.h"
#include "lib/c/program/program.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// What criteria need to know of a function's body, free of Clang. "Text" is for people to read;
// "code" is C on one line, with its macros expanded and no labels in it.

// An arithmetic comparison of at most 64 bits.
struct ComparedOperands {
  Span left;
  Span right;
  std::string type;      // The operands' common type, in C.
  std::string kind;      // The same, as SC_LEFT names it.
  std::string relation;  // As SC_RIGHT names it.
};

// An expression that is tested for truth.
struct Predicate {
  Span span;
  Place place;
  std::string text;
  std::string code;
  // Code that holds only if evaluating `code` is harmless. Nothing if that cannot be told.
  std::optional<std::string> guard;
  std::optional<ComparedOperands> comparison;
  // The `a` of `a ?: b`, whose value the program uses as well as its truth.
  bool keeps_value = false;
  bool is_integer = false;
};

// The logical structure of a decision.
struct Formula {
  enum class Kind : uint8_t { kCondition, kTrue, kFalse, kNot, kAnd, kOr };

  Kind kind = Kind::kCondition;
  Span span;
  size_t condition = 0;  // Of kCondition: an index into Decision::conditions.
  std::vector<Formula> operands;
};

struct Decision {
  Predicate whole;
  Formula formula;
  std::vector<Predicate> conditions;  // Left to right, without the constant ones.
};

struct Case {
  uint32_t position = 0;  // Its token. An unwritten default has the last one of the switch.
  Place place;
  std::string text;  // When it is selected, such as "suffix == 'G'".
  std::string code;  // Such as "case 71" or "default".
};

struct Switch {
  Span subject;
  std::string type;         // Of the subject once promoted, in C.
  std::vector<Case> cases;  // The default is always among them.
};

// An sc_label or pc_label.
struct Marker {
  Span span;  // An expression that does nothing, and whose value is not used.
  Predicate predicate;
  Uses uses;  // What evaluating the predicate would add to its function's.
  bool has_assignment = false;
};

// The small changes that can be made at one place.
struct Mutation {
  struct Mutant {
    Place place;
    uint32_t token = 0;
    pb::Label::Mutant change;
    std::string condition;  // Text for when it makes a difference, if that says anything.
  };

  // What `wrap` has in place of the site of one of the mutants.
  static std::string SiteOf(size_t mutant) { return {'\2', static_cast<char>('0' + mutant)}; }

  std::vector<Mutant> mutants;
  Wrap wrap;  // Runs the mutant that SC_MUTANT chooses, if any.
};

struct Body {
  Span span;  // From its opening brace to its closing one.
  std::vector<Decision> decisions;
  std::vector<Switch> switches;
  std::vector<Marker> markers;
  std::vector<Span> varying_calls;   // Their results differ between runs or C libraries.
  std::vector<Span> volatile_calls;  // They take a record with volatile parts by value.
  Details details;                   // Empty unless a criterion needs them.
  std::vector<Mutation> mutations;   // The same.
};

inline void AddUses(const Uses& more, Uses& uses) {
  for (const auto part : {&Uses::called, &Uses::addressed, &Uses::indirect, &Uses::read,
                          &Uses::written, &Uses::exposed}) {
    (uses.*part).insert((more.*part).begin(), (more.*part).end());
  }
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_SYNTAX_H_
