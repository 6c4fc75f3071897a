// Reading what a plugin passes, which may come from an older or a newer abi.h.
#ifndef SEACORAL_LIB_API_WORKER_ABI_STRUCTS_H_
#define SEACORAL_LIB_API_WORKER_ABI_STRUCTS_H_

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "seacoral/plugin/abi.h"

namespace seacoral {

// A copy with the fields that both sides know; the rest are zero.
template <typename Struct>
Struct KnownFields(const Struct* theirs) {
  Struct ours{};
  std::memcpy(&ours, theirs, std::min<size_t>(theirs->size, sizeof ours));
  return ours;
}

inline std::string Text(const char* text) { return text != nullptr ? text : ""; }

inline std::vector<std::string> Texts(sc_strings texts) {
  std::vector<std::string> all;
  for (; texts != nullptr && *texts != nullptr; ++texts) all.emplace_back(*texts);
  return all;
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_ABI_STRUCTS_H_
