#ifndef SEACORAL_LIB_C_EXPORT_SHORT_FORMS_H_
#define SEACORAL_LIB_C_EXPORT_SHORT_FORMS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"

namespace seacoral {

// The groups of a pattern that matches, from 1. None if it does not.
class Match {
 public:
  Match(const llvm::Regex& pattern, const std::string& text) {
    llvm::SmallVector<llvm::StringRef> groups;
    if (pattern.match(text, &groups)) groups_.assign(groups.begin(), groups.end());
  }

  explicit operator bool() const { return !groups_.empty(); }
  const std::string& operator[](size_t group) const { return groups_[group]; }
  int64_t Number(size_t group) const {
    int64_t number = 0;
    return absl::SimpleAtoi(groups_[group], &number) ? number : 0;
  }

 private:
  std::vector<std::string> groups_;
};

// Each matches one short form of test data, and lists its groups.

// The object, one unused, the call's number, the function, its arguments, one unused, the times.
inline Match MatchEarlierCall(const std::string& line) {
  static const llvm::Regex pattern(
      R"(^([A-Za-z0-9_]*)( =|#([0-9]+):) ([A-Za-z_][A-Za-z0-9_]*)\((.*)\)(, ([0-9]+) times)?$)");
  return {pattern, line};
}

// The read's number, and its value.
inline Match MatchRegisterRead(const std::string& line) {
  static const llvm::Regex pattern("^register read ([0-9]+) gives (.*)$");
  return {pattern, line};
}

// The first to fail, one unused, and the last if it is another.
inline Match MatchFailingAllocations(const std::string& line) {
  static const llvm::Regex pattern("^allocations? ([0-9]+)( to ([0-9]+))? fails?$");
  return {pattern, line};
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_SHORT_FORMS_H_
