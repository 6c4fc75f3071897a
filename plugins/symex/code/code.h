#ifndef SEACORAL_PLUGINS_SYMEX_CODE_CODE_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_CODE_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/names.h"
#include "solver/term.h"

namespace seacoral::symex {

// A unit's LLVM IR, boiled down to what the engine interprets: scalars in numbered registers, one
// array of instructions, and no types.

using ObjectId = uint32_t;  // A block of memory or a function; 0 is none. Statics come first.
using Pc = uint32_t;        // An index into Code::instructions.
using Operand = int32_t;    // A register, or the complement of an index into Code::constants.

struct Constant {
  Bits bits = 0;  // For a pointer, its offset.
  ObjectId object = 0;
  uint8_t width = 0;
};

struct Edge {
  Pc target = 0;
  std::vector<std::pair<int32_t, Operand>> moves;  // Made all at once.
};

struct Instruction {
  enum class Kind : uint8_t {
    kBinary,
    kCompare,  // Of integers or pointers.
    kUnary,
    kConvert,
    kResizePointer,  // Between the 64 bits that it has in a register and its size in memory.
    kSelect,
    kFloatBits,  // A float's bits, as an integer.
    kAddress,    // operands[0] + number + each further operand times its entry in `numbers`.
    kAlloca,     // operands[0] bytes.
    kLoad,       // From operands[0] + number.
    kStore,      // operands[1], to the same.
    kCall,       // operands[0] with the rest. `numbers` has the size of each one passed as a copy.
    kReturn,
    kJump,
    kBranch,  // edges[0] if true.
    kSwitch,  // edges[i] if operands[0] is operands[i]; else edges[0].
    kCheck,   // A runtime error unless operands[0] holds.
    kLabel,   // Meets label numbers[0] if operands[0] holds, and else numbers[1]. 0 is no label.
    kUnset,   // The value of a variable that was never set.
    kUnmodelled,  // `text` says what. With edges, the path cannot go on.
    kUnreachable,
  };

  bool ends_block() const {
    return !edges.empty() || kind == Kind::kReturn || kind == Kind::kUnreachable;
  }

  Kind kind = Kind::kUnreachable;
  Op op = Op::kConstant;
  bool is_pointer = false;   // Of a load or comparison.
  bool is_integer = false;   // Of a load.
  bool is_volatile = false;  // Of a load or a store.
  bool is_member = false;    // An address that selects a member, which NULL has none of.
  bool is_local = false;     // A store or call that writes only to a local variable.
  bool stores_byte = false;
  bool is_of_bounds = false;  // A check of a subscript, or of arithmetic on an array.
  bool exits_loop = false;
  bool relates_pointers = false;  // It suggests that two pointers lead into one object.
  int32_t result = -1;            // The first of as many registers as `widths` has entries.
  uint32_t function = 0;
  uint32_t place = 0;  // Index into Code::places.
  int64_t number = 0;
  std::vector<uint8_t> widths;
  std::vector<Operand> operands;
  std::vector<int64_t> numbers;
  std::vector<Edge> edges;
  std::string text;
};

struct Function {
  std::string name;
  bool is_defined = false;
  bool is_variadic = false;
  bool is_addressed = false;  // It may be called through a pointer, or by what is not modelled.
  bool is_glue = false;
  bool is_of_program = false;  // It is neither glue, a stub nor a model of the library.
  bool returns_twice = false;
  Pc begin = 0;  // Its blocks are in reverse post-order, so only a loop goes backwards.
  Pc end = 0;
  uint32_t registers = 0;
  std::vector<uint8_t> parameters;  // The widths of the first registers.
};

// A global, a static local, a literal or a function.
struct Static {
  std::string name;
  int32_t function = -1;
  uint64_t size = 0;
  std::string bytes;                      // Initial; those missing are zero.
  std::map<uint64_t, Constant> pointers;  // Over `bytes`.
  std::map<uint64_t, uint64_t> gaps;      // From where to where its initializer says nothing.
  // Otherwise its content, size and address are up to a library or the linker, or are not modelled.
  bool is_known = true;
  bool is_public = false;    // Code that was not given can name it.
  bool may_overlap = false;  // With another static, since the linker lays it out.
  bool is_constant = false;
  bool is_written = false;  // Perhaps through a pointer.
  bool escapes = false;     // Its address goes somewhere.

  // Whether it is of CUnit.surroundings, and so out of the program's reach.
  bool is_of_tests() const {
    return name.starts_with(SC_SURROUNDINGS_PREFIX) || name.ends_with("." SC_STUB_TURNS_VARIABLE);
  }
};

struct Code {
  const Static& object(ObjectId id) const { return statics[id - 1]; }
  // The function that a call names; null for a call through a pointer.
  const Function* CalleeOf(const Instruction& call) const {
    const ObjectId id = call.operands[0] < 0 ? constants[~call.operands[0]].object : 0;
    return id != 0 && object(id).function >= 0 ? &functions[object(id).function] : nullptr;
  }

  std::vector<Instruction> instructions;
  std::vector<Function> functions;
  std::vector<Constant> constants;
  std::vector<Static> statics;
  std::vector<std::string> places = {""};     // "file:line"; empty in the models of libc.
  std::vector<ObjectId> globals;              // For each of the input model's.
  std::map<std::string, ObjectId> callbacks;  // By Type.Function.accessor.
  int32_t entry = -1;                         // The callers of the entry point and the fixtures.
  int32_t init = -1;
  int32_t oracle = -1;
  // `init` makes the earlier calls too. Such code starts as the program does, and proves nothing.
  bool has_set_up = false;
  bool has_constructors = false;
  bool has_volatile_accesses = false;
  bool pointers_may_wrap = false;
  bool null_may_be_valid = false;
};

// Says whether the engine knows what a function that no source defines does.
using IsModelled = std::function<bool(const std::string& name)>;

// Links the unit's bitcode, and what it needs of `library`, and decodes all that a run can reach.
absl::StatusOr<Code> LoadCode(const UnitCode& unit,
                              const std::vector<std::filesystem::path>& bitcode,
                              const std::filesystem::path& library, const IsModelled& is_modelled,
                              bool with_set_up = false);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_CODE_CODE_H_
