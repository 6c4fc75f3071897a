#ifndef SEACORAL_LIB_C_EXPORT_SPELLER_H_
#define SEACORAL_LIB_C_EXPORT_SPELLER_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/numeric/int128.h"
#include "lib/c/unit/c_unit.h"
#include "seacoral/model/outcome.h"

namespace seacoral {

// Writes values as the code under test does. Subjects are as in Vocabulary.
class Speller {
 public:
  // The unit must outlive it.
  explicit Speller(const CUnit& unit) : unit_(unit) {}

  std::string Spell(const std::string& subject, const Type& type, const std::string& bits) const;

  // The first elements of an array, in braces. Long lists are broken into lines.
  std::string List(const std::string& subject, const Type& type,
                   const std::vector<std::string>& elements) const;
  // The same as a string literal. Nothing unless they read as text.
  std::optional<std::string> Text(const std::string& subject, const Type& type,
                                  const std::vector<std::string>& elements) const;

  bool IsMasked(const std::string& subject) const {
    return unit_.vocabulary.masked.contains(subject);
  }

  // The subject of a place in a test's results.
  std::string SubjectOf(const Instance& test, const Outcome::Place& place) const;
  // That of an input.
  std::string SubjectOf(const Instance& test, Instance::Reference leaf) const;

 private:
  // The subject, and then those that its value is copied to or from.
  std::vector<std::string> KinOf(const std::string& subject) const;
  bool AnyIn(const std::set<std::string>& subjects, const std::string& subject) const;
  std::string NameOfValue(const std::string& subject, absl::int128 value) const;
  std::string NameOfLimit(const Type& type, absl::int128 value) const;

  const CUnit& unit_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_SPELLER_H_
