#ifndef SEACORAL_BINDINGS_C_HANDLES_H_
#define SEACORAL_BINDINGS_C_HANDLES_H_

#include <algorithm>
#include <exception>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>

#include "seacoral/c_api.h"
#include "seacoral/campaign.h"
#include "seacoral/gates.h"

// NOLINTBEGIN(readability-identifier-naming): the names are the C header's.
struct seacoral_error {
  int code;
  std::string message;
};
struct seacoral_bytes {
  std::string value;
};
struct seacoral_config {
  seacoral::Config value;
};
struct seacoral_campaign {
  std::unique_ptr<seacoral::Campaign> value;
};
struct seacoral_report {
  seacoral::Report value;
};
struct seacoral_gates {
  seacoral::Gates value;
};
// NOLINTEND(readability-identifier-naming)

namespace seacoral::c_api {

struct Needed {
  template <typename T>
  Needed(T* pointer) : is_null(pointer == nullptr) {}  // NOLINT(google-explicit-constructor)

  bool is_null;
};

// Runs `work` unless one of `needed` is null. No exception may cross the C boundary.
template <typename Work>
seacoral_error* Call(const char* name, std::initializer_list<Needed> needed, const Work& work) {
  absl::Status status;
  try {
    status = std::ranges::any_of(needed, &Needed::is_null)
                 ? absl::InvalidArgumentError(std::string(name) + " was given NULL")
                 : work();
  } catch (const std::exception& exception) {
    status = absl::InternalError(std::string(name) + ": " + exception.what());
  }
  if (status.ok()) return nullptr;
  return new seacoral_error{status.raw_code(), std::string(status.message())};
}

template <typename Value, typename Handle>
absl::Status Give(absl::StatusOr<Value> made, Handle** handle) {
  if (!made.ok()) return made.status();
  *handle = new Handle{*std::move(made)};
  return absl::OkStatus();
}

inline bool AreTexts(const char* const* items, size_t count) {
  return count == 0 || (items != nullptr && std::count(items, items + count, nullptr) == 0);
}

}  // namespace seacoral::c_api

#endif  // SEACORAL_BINDINGS_C_HANDLES_H_
