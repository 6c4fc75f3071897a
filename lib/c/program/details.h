#ifndef SEACORAL_LIB_C_PROGRAM_DETAILS_H_
#define SEACORAL_LIB_C_PROGRAM_DETAILS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/program/program.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// What criteria know of a function's statements and operations. "Text" and "code" are as in
// syntax.h.

// Longer code is never copied, so that labelled text stays linear however deeply expressions nest.
inline constexpr uint32_t kMostCopiedTokens = 256;
inline bool IsShort(Span span) { return span.last - span.first < kMostCopiedTokens; }

struct Constant {
  std::string text;
  std::string code;  // Right once it is cast to the type that it belongs to.
};

// The type of a value that labels keep in a variable.
struct Scalar {
  enum class Kind : uint8_t { kSigned, kUnsigned, kReal, kPointer };

  bool is_integer() const { return kind == Kind::kSigned || kind == Kind::kUnsigned; }

  Kind kind = Kind::kSigned;
  std::string name;           // In C, where the function's body starts.
  std::string cast;           // For a pointer whose type has no such name: what gives it back.
  std::string hook_kind;      // As SC_LEFT names it; empty if that takes no such operand.
  std::string unsigned_name;  // The rest is for integers.
  unsigned bits = 0;
  std::string greatest;
};

struct Operand {
  Span span;
  std::string text;
  std::string code;  // Only for a short operand of a comparison.
  Scalar type;       // After the conversions that its operator asks for.
  bool is_constant = false;
  std::optional<int64_t> value;  // Of an integer constant.
  std::vector<Constant> limits;  // An integer's least and greatest value before any conversion.
};

// An expression whose operands labels can look at.
struct Operation {
  enum class Form : uint8_t {
    kValue,  // No operator: `left` is the whole expression.
    kNegation,
    kBinary,
    kIndex,   // Of a pointer.
    kUpdate,  // A compound assignment, `++` or `--`.
  };

  uint32_t id = 0;  // Unique in its function.
  Form form = Form::kValue;
  std::string symbol;  // Such as "+", for `+=` and `++` too.
  Span span;
  uint32_t token = 0;  // Where a sanitizer reports it.
  Place place;
  std::string text;
  Operand left;
  Operand right;
  Scalar type;  // Of what the operator computes.
  bool is_comparison = false;
  bool is_step = false;  // `++` or `--`, whose `right` is a 1 that has no span.
  bool is_postfix = false;
  bool in_decision = false;
  // An update's target, as code with no side effect: pieces, between which go the values that the
  // `held` operands inside the target had.
  std::vector<std::string> target;
  std::vector<Operand> held;
};

// `&&` or `||`.
struct Connective {
  bool is_and = false;
  uint32_t token = 0;
  Place place;
  Operand left;
  Operand right;
  std::optional<std::string> guard;  // For `right.code`, as in Predicate.
};

// A use of what a pointer leads to.
struct Dereference {
  Operation pointer;  // Its value, or the step that computes it.
  uint32_t token = 0;
  Place place;
  std::string text;
  int64_t offset = 0;
  std::optional<int64_t> size;  // Nothing for a whole variable array; 0 if no byte is touched.
  int64_t alignment = 1;
  bool writes = false;
  bool is_call = false;
};

// An index into an array whose type has a length.
struct Subscript {
  Operation index;
  Place place;
  std::string text;
  std::string limit;  // Code for the first index that is out of bounds.
};

struct Assertion {
  Span call;
  Place place;
  std::string text;
  std::optional<Operation> condition;  // Nothing if the call is made only on failure.
};

// A statement, with its semicolon.
struct Statement {
  Span span;
  Place place;
  std::string text;
  bool is_in_braces = false;  // Another statement can go before it.
};

struct Loop {
  Statement whole;
  Span body;
  std::optional<Span> first_test;  // The condition, if it can skip the body.
};

struct Call {
  Span span;
  Place place;
  std::string callee;  // Its name, or the text of the pointer.
  // The last argument that makes a call of its own, and so may never end.
  std::optional<Operation> last_to_run;
};

// A parameter or a result.
struct Variable {
  std::string name;
  Scalar type;
  std::vector<Constant> limits;  // As in Operand.
  std::vector<Constant> enumerators;
};

struct Details {
  std::string name;
  Place place;  // Of the name.
  std::vector<Variable> parameters;
  std::optional<Variable> result;
  std::vector<Span> returned;
  std::vector<Statement> blocks;  // The first statement of each basic block.
  std::vector<Loop> loops;
  std::vector<Call> calls;

  std::vector<Operation> operations;  // Arithmetic, shifts and comparisons.
  std::vector<Operation> tested;      // The conditions that are an integer and no comparison.
  std::vector<Operation> reads;       // Of signed variables.
  std::vector<Connective> connectives;
  std::vector<Dereference> dereferences;
  std::vector<Subscript> subscripts;
  std::vector<Assertion> assertions;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_DETAILS_H_
