#ifndef SEACORAL_LIB_C_GRADE_OVERRUN_H_
#define SEACORAL_LIB_C_GRADE_OVERRUN_H_

#include <cstdint>
#include <optional>

#include "lib/c/grade/fault.h"
#include "lib/c/grade/influence.h"

namespace seacoral {

// The object of the test that the failing access has left, if it is one.
std::optional<uint32_t> OverrunObject(const Fault& fault, const Instance& test);

// The object of unstated size that more room around it would mend.
std::optional<uint32_t> ObjectTooShort(const Fault& fault, const Instance& test);

// An array of structs that the fault needs, and whose length is only a guess. It often stands for
// one struct inside a larger one.
std::optional<uint32_t> NeededGuess(const Fault& fault, const Instance& test);

// Whether the user or the function's declaration has said how large the object is.
bool HasStatedSize(const InputModel& model, const Instance::Holder& object);

// Whether the size that the test gave the object is also the size that the code takes it to have:
// by a length beside it that the code goes by, a terminator, or its type.
bool HasEvidentSize(const Fault& fault, const Instance& test, uint32_t object,
                    const Influence& influence);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_OVERRUN_H_
