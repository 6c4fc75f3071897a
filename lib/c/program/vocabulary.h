#ifndef SEACORAL_LIB_C_PROGRAM_VOCABULARY_H_
#define SEACORAL_LIB_C_PROGRAM_VOCABULARY_H_

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

namespace seacoral {

// How some code spells its values. A subject is the name of a variable or a member, or a function's
// name and "()" for its result. A pointer and what it points to are one subject.
struct Vocabulary {
  // A macro or an enumerator, which may have a minus before it.
  struct Constant {
    enum Use : uint8_t { kValue, kBound, kFlag };
    auto operator<=>(const Constant&) const = default;

    std::string text;
    int64_t value = 0;
    Use use = kValue;
  };

  std::map<std::string, std::set<Constant>> constants;   // By subject.
  std::set<std::string> masked;                          // Subjects whose bits the code picks.
  std::set<std::string> characters;                      // Those that it compares with characters.
  std::set<std::pair<std::string, std::string>> copies;  // One subject is given the other's value.
  std::map<std::pair<uint64_t, uint64_t>, std::string> registers;  // By address and size.
  std::set<std::string> written;
  std::set<int64_t> numbers;               // The value of each integer constant, named or not.
  std::set<std::string> standard_streams;  // Such as "stdin".
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_VOCABULARY_H_
