#ifndef SEACORAL_MODEL_INPUT_MODEL_H_
#define SEACORAL_MODEL_INPUT_MODEL_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "seacoral/model/target.h"
#include "seacoral/model/type.h"

namespace seacoral {

struct Global {
  // All but kProgram are variables of the harness, which stand for what is around the call.
  enum Role : uint8_t {
    kProgram,
    kAnswers,        // What a stub does, call by call.
    kAllocation,     // Two bytes: the first allocation to fail, from 1, and how many more do.
    kRegisters,      // What hardware registers yield, read by read.
    kSetUp,          // The calls that come before the entry point's.
    kBuilt,          // The argument of this identifier, if those calls have built it.
    kArguments,      // A letter for the type of each variadic argument. Replay fills it in.
    kInterrupts,     // The handlers, from 1, that run in turn while the code waits.
    kStreams,        // The standard streams, and those of descriptors.
    kStreamResults,  // What has become of each stream. It is no input.
  };

  std::string name;        // Unique in the unit: "FILE:NAME" where statics share a name.
  std::string identifier;  // In C.
  uint32_t type = 0;
  uint32_t source = 0;   // Index of the source through which a test reaches it.
  std::string accessor;  // The symbol of `void *accessor(void)`, which gives its address.
  bool is_input = false;
  bool may_keep = false;  // An input that a test may leave at its initializer.
  bool is_static = false;
  bool is_const = false;
  bool is_volatile = false;
  bool is_defined = false;   // By a source. Otherwise the harness defines it.
  bool is_target = false;    // Input pointers may point to it, or to its elements.
  bool is_declared = false;  // By `source`, at file scope.
  bool has_initializer = false;
  bool is_ignored = false;  // The user stated that it starts from its initializer.
  Role role = kProgram;
};

// A limit of the search, and never an assumption.
struct Bound {
  uint32_t limit() const { return fixed ? value : ceiling; }

  uint32_t value = 0;  // Where to start.
  bool fixed = false;  // The user set it. Otherwise an analyzer may let it grow up to `ceiling`.
  uint32_t ceiling = 0;
};

// A function that a run calls, through `void caller(void **arguments, void *result)`.
struct Callee {
  std::string name;
  std::string caller;
  uint32_t source = 0;
  std::string file;
  uint32_t line = 0;
  bool is_static = false;
  Spelling result;
  uint32_t result_size = 0;
  uint32_t body_line = 0;  // Of its opening brace.
};

// What the inputs of one entry point can be. Its deques keep references valid while it is built.
struct InputModel {
  struct Length {
    uint64_t greatest = 0;   // What its integer can hold.
    bool is_likely = false;  // Only Type::likely_length refers to it.
    uint64_t count = 0;      // If not 0, its one pointer probably has this many elements.
  };

  // A call that a test can make before the entry point's. A field of a tagged union stands for it,
  // as a struct of "sc_again" (the number of repeats), the arguments, and "sc_then" (later calls).
  struct Call {
    Callee callee;
    std::vector<std::string> arguments;  // An empty name stands for the object.
    std::optional<uint32_t> object;      // The entry point's parameter that it makes or changes.
    bool makes_object = false;
    std::string initializes;  // The argument that becomes the object, if the result does not.
    bool may_repeat = false;
    bool returns_status = false;  // False or a negative number means that it has failed.
    Type::Kind result_kind = Type::kOpaque;
    bool moves_object = false;  // Its result takes the place of the object that it is given.
  };

  std::deque<Type> types;
  std::vector<Parameter> parameters;
  Parameter result;
  std::deque<Global> globals;  // All that reachable code names, inputs or not.
  std::vector<Length> lengths;
  Bound array_length;
  Bound string_length;
  Bound depth;
  bool empty_blocks = false;
  std::deque<Call> calls;
  Target target;
};

// Whether a test can give any part of it a value.
bool HasValues(const InputModel& model, const Type& type);
bool HasPointers(const InputModel& model, const Type& type);

// Also finds a member of an anonymous member. Null if there is none.
const Type::Field* FindField(const InputModel& model, const Type& record, const std::string& name);

inline bool IsOfProgram(const Global& global) { return global.role == Global::kProgram; }

// The index of the first global with this role; -1 if there is none.
int FindGlobal(const InputModel& model, Global::Role role);
const Global* GlobalNamed(const InputModel& model, const std::string& name);

// What a pointer into a global points to: its elements if it is an array, or else the global.
struct Pointees {
  uint32_t type = 0;
  uint64_t count = 1;
};
Pointees PointeesIn(const InputModel& model, const Global& global);

// Whether the size mapping counts the characters of a string.
bool CountsCharacters(const InputModel& model, uint32_t length);
uint32_t GreatestLength(const InputModel& model, uint32_t length);

// The type of a pointer in a test that follows its likely length, which is then like a stated one.
Type WithLikelyLength(const InputModel& model, Type pointer);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_INPUT_MODEL_H_
