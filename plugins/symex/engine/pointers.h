#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_POINTERS_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_POINTERS_H_

#include <cstdint>
#include <optional>

#include "engine/binding.h"
#include "engine/run.h"

namespace seacoral::symex {

// The object and offset that a pointer stands for. An input pointer is bound here.
std::optional<Value> Resolve(Run* run, Value pointer, Use use);

// With the 64 bits of a register, or with the target's.
Value ResizePointer(Run* run, Value pointer, unsigned width);

// The value as a plain number. Addresses are unknown, so nothing can be proved from one.
std::optional<Term> ToNumber(Run* run, Value value);

// `op` is kEq, kUlt or kSlt. At least one of the values has an object.
std::optional<Term> ComparePointers(Run* run, Op op, Value a, Value b, bool as_pointers);

// The same for a sum or difference.
std::optional<Value> PointerArithmetic(Run* run, Op op, Value a, Value b);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_POINTERS_H_
