#ifndef SEACORAL_MODEL_PATH_H_
#define SEACORAL_MODEL_PATH_H_

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "seacoral/model/input_model.h"

namespace seacoral {

// The way from a variable or a block to one of its parts, such as `.drive.gears[2]` or `->next`.
struct Path {
  struct Step {
    enum Kind : uint8_t { kMember, kIndex, kAnyIndex, kPointee };
    auto operator<=>(const Step&) const = default;

    Kind kind = kMember;
    std::string member;
    uint64_t index = 0;
  };

  // Reads what Spell writes. Nothing if the text is malformed.
  static std::optional<Path> Parse(absl::string_view prefix, absl::string_view suffix);

  // Each gives a longer path. An anonymous member adds no step.
  Path Member(const std::string& name) const {
    return name.empty() ? *this : *this + Path{{{Step::kMember, name}}};
  }
  Path Index(uint64_t index) const { return *this + Path{{{Step::kIndex, "", index}}}; }
  Path AnyIndex() const { return *this + Path{{{Step::kAnyIndex}}}; }
  Path Pointee() const { return *this + Path{{{Step::kPointee}}}; }
  Path operator+(const Path& rest) const;

  auto operator<=>(const Path&) const = default;
  bool empty() const { return steps.empty(); }

  // The C that goes around the name of the root. Any index is written `[_]`.
  Spelling Spell() const;

  std::vector<Step> steps;
};

// A part of a named variable.
struct Lvalue {
  auto operator<=>(const Lvalue&) const = default;
  std::string ToC() const;
  // That of the last member, or else of the root.
  const std::string& LastName() const;

  std::string root;
  Path path;
};

// Where a path leads.
struct Destination {
  enum Kind : uint8_t {
    kFound,
    kUnseen,  // It goes through a pointer whose target the model does not know, or only guesses.
    kMisfit,
  };
  Kind kind = kFound;
  uint32_t type = 0;
};

Destination Follow(const InputModel& model, uint32_t root_type, const Path& path);

bool IsNamePart(char c);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_PATH_H_
