#ifndef SEACORAL_LIB_C_UNIT_LIBRARY_CALLS_H_
#define SEACORAL_LIB_C_UNIT_LIBRARY_CALLS_H_

#include <string>

#include "absl/strings/string_view.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// `words` has a space between each two.
bool IsAmong(absl::string_view words, absl::string_view name);

// Whether C libraries may round this function's result differently.
bool IsInexactMath(absl::string_view name);

// Whether this function is known to touch nothing outside the process, open streams aside.
bool StaysInProcess(absl::string_view name);

bool IsInLibc(const std::string& name);
bool IsInLibm(const std::string& name);
// Whether a build has it without being told where to find it.
bool IsAlwaysLinked(const std::string& name);

// Whether it deals with files, processes or the network, or waits for them.
bool ReachesOutside(absl::string_view name);
// Whether it gives another number on each run, which is never negative.
bool IsClockOrDice(absl::string_view name);
bool WritesToStream(absl::string_view name);
// It exchanges an int or a double through memory or a callback, so their sizes must be the host's.
bool NeedsHostInt(absl::string_view name);
bool Allocates(absl::string_view name);
// Whether it is known to free no block of its caller's, unless it is `free` or `realloc` itself.
bool LeavesBlocksAlone(const std::string& name);

// What the standards allow a library function to return.
Stub::Result ResultOf(absl::string_view name);

// Whether it is one of the C library's that write nothing which a program reads.
bool OnlyComputes(absl::string_view name);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_LIBRARY_CALLS_H_
