// The structs and strings of the ABI, which a plugin may have from an older or a newer abi.h.
#ifndef SEACORAL_LIB_API_WORKER_ABI_STRUCTS_H_
#define SEACORAL_LIB_API_WORKER_ABI_STRUCTS_H_

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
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

// Owns the texts of an sc_strings, until it is given others.
class KeptStrings {
 public:
  sc_strings Keep(std::vector<std::string> texts) {
    texts_ = std::move(texts);
    pointers_.clear();
    for (const std::string& text : texts_) pointers_.push_back(text.c_str());
    pointers_.push_back(nullptr);
    return pointers_.data();
  }

 private:
  std::vector<std::string> texts_;
  std::vector<const char*> pointers_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_ABI_STRUCTS_H_
