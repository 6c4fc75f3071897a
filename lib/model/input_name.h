#ifndef SEACORAL_MODEL_INPUT_NAME_H_
#define SEACORAL_MODEL_INPUT_NAME_H_

#include <compare>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "seacoral/model/path.h"

namespace seacoral {

// How test data names an input.

// A variable, and the way from it. `p->x` is kept as `p[0].x`.
struct InputName {
  auto operator<=>(const InputName&) const = default;
  std::string ToText() const;

  bool is_global = false;
  std::string root;
  Path path;
};

// Each reads from the start of `text`, which loses what was read.
std::optional<InputName> TakeRoot(absl::string_view& text);
std::optional<InputName> TakeName(absl::string_view& text);
absl::string_view TakeUntil(absl::string_view& text, const char* ends);

bool IsIdentifier(const std::string& name);

// A variable's name, in quotes unless it is an identifier.
std::string RootText(const std::string& name);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_INPUT_NAME_H_
