#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_ROUTINE_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_ROUTINE_H_

// What the models of library functions have in common.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/run.h"

namespace seacoral::symex {

using Arguments = std::vector<Value>;

struct Routine {
  // Null bits for a void function. Nothing if the state has ended or gone elsewhere.
  using Result = std::optional<Value>;

  std::function<Result(Run*, const Arguments&)> call;
  // One letter for each argument: p pointer, l size or 64-bit number, i 32-bit number, n any
  // number.
  std::string parameters;
};

using Routines = std::map<std::string, Routine, std::less<>>;

// Makes numbers of the arguments that should be. False if they do not fit, since code may declare a
// function wrongly; nothing if the state has gone.
std::optional<bool> Conform(Run* run, const std::string& parameters, Arguments* arguments);

inline constexpr uint64_t kErrnoSize = 4;  // It is the host library's, whatever the target.

Term ReadErrno(Run* run);
void WriteErrno(Run* run, Term value);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_ROUTINE_H_
