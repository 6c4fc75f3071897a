#ifndef SEACORAL_LIB_CONFIG_OPTIONS_H_
#define SEACORAL_LIB_CONFIG_OPTIONS_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "lib/config/entry.h"
#include "lib/config/settings.h"
#include "seacoral/config.h"

namespace seacoral {

// All that is known of one key of the core.
struct Declaration {
  const char* key;         // Where it has a `*`, any text matches.
  const char* alias = "";  // A flag besides the one that follows from the key.
  Option::Type type = Option::Type::kText;
  Meaning meaning = Meaning::kPlain;
  const char* default_value = "";  // As a flag would give it. Empty: unset.
  const char* help = "";           // For an inert key, the notice.
  // What was expected of an item that will not do; else null.
  const char* (*check)(const std::string& item) = nullptr;
  void (*land)(const Items& value, Settings& settings) = nullptr;
  bool inert = false;
};

// The option table, in the order of the reference page.
std::span<const Declaration> Declarations();

// Null if the core has no such key.
const Declaration* FindDeclaration(const std::string& key);

// The tables [function."PATTERN"] set some keys for some entry points only.
inline constexpr char kFunctionSection[] = "function";

// The key that `name` stands for in such a table: "non-null" or "pointer-handling.non-null".
absl::StatusOr<const Declaration*> FindOverridable(const std::string& name);

Option ToOption(const Declaration& declaration);

// The parts of "section.name". A key with no dot is all name.
std::string SectionOf(absl::string_view key);
std::string NameOf(absl::string_view key);

}  // namespace seacoral

#endif  // SEACORAL_LIB_CONFIG_OPTIONS_H_
