#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_IMAGE_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_IMAGE_H_

// Interval arithmetic. Every "unsatisfiable" rests on these functions alone.

#include "numeric_solver/domain.h"
#include "numeric_solver/operation.h"

namespace seacoral::numeric {

// What is believed of the functions of libm that IEEE 754 does not fix.
enum class Trust : uint8_t {
  kAccuracy,      // A result is right in all but its last bits, as in the libraries in use.
  kRangeAndSign,  // Only those, and where it is a NaN: C promises no accuracy.
};

// Adds spans that hold every result of the operation on two of Domain's pieces. One that has one
// operand gets it twice. Not for leaves or kIte.
void AddImage(Operation operation, Span a, Span b, Trust trust, Spans* image);

// The same for kCall.
void AddLibmImage(Operation operation, Span a, Span b, Trust trust, Spans* image);

// Adds the floats between two that are not NaNs, with -0 below +0.
void AddFloatsBetween(uint64_t one, uint64_t other, unsigned width, Spans* image);

// Adds all between the results for the ends of the pieces: enough where the result is a float that
// is monotone in each operand, and is a NaN either everywhere or nowhere.
void AddFloatCorners(Operation operation, Span a, Span b, Spans* image);

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_IMAGE_H_
