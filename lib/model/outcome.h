#ifndef SEACORAL_MODEL_OUTCOME_H_
#define SEACORAL_MODEL_OUTCOME_H_

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "seacoral/model/instance.h"
#include "seacoral/model/value.h"

namespace seacoral {

// The results of a test: what a clean replay saw, as far as it is the same on every run.
struct Outcome {
  // A part of the result, of an input object or of a global. The path of an object starts at a
  // pointer to it.
  struct Place {
    enum Root : uint8_t { kNowhere, kResult, kObject, kGlobal };
    auto operator<=>(const Place&) const = default;

    Root root = kNowhere;
    uint32_t object = 0;
    std::string global;
    Path path;
    bool is_sign = false;  // Only the sign of what is there is fixed, and checked as -1, 0 or 1.
  };

  // An expectation on something that the code no longer has is kText at kNowhere, with its line of
  // test data as the text.
  struct Check {
    enum Kind : uint8_t { kBits, kNull, kNotNull, kPointer, kText };
    // The type is left out, since the model has several entries for one type.
    auto key() const { return std::tie(place, kind, bytes, pointer); }
    bool operator<(const Check& other) const { return key() < other.key(); }

    Place place;
    uint32_t type = 0;
    Kind kind = kBits;
    std::string bytes;  // The bits, or the string that it points to.
    Pointer pointer;
  };

  // One access to a hardware register, or several alike.
  struct Access {
    bool operator==(const Access&) const = default;

    uint64_t address = 0;
    uint32_t size = 0;
    bool is_write = false;
    uint64_t value = 0;
    uint32_t count = 0;
  };

  // A stream that the call has written or closed.
  struct Stream {
    enum Kind : uint8_t { kObject, kStandardInput, kStandardOutput, kStandardError, kDescriptor };
    bool operator==(const Stream&) const = default;
    bool IsSameAs(const Stream& other) const {
      return kind == other.kind && number == other.number;
    }

    Kind kind = kObject;
    uint32_t number = 0;  // Of the input object or the descriptor.
    std::string written;  // Its contents, up to the last byte that was written.
    bool is_closed = false;
  };

  std::optional<int32_t> exit_status;  // Set if the call ended in exit.
  std::vector<Check> checks;
  std::vector<uint32_t> freed;     // Input objects.
  bool varies = false;             // It asked for the time or the like, so nothing can be expected.
  std::vector<std::string> calls;  // Of stubs, such as "send(3, 'hi', ?)". `?` stands for anything.
  bool has_more_calls = false;
  std::vector<Access> accesses;  // In order for each address.
  bool has_more_accesses = false;
  // What the call left as it was. Test data does not list these, since any new change shows there.
  std::vector<Check> kept;
  std::optional<int32_t>
      blocks_gained;  // Heap blocks that the call allocated, less those it freed.
  std::vector<Stream> streams;
};

// How test data names each kind of stream but an object. A descriptor's number follows.
inline constexpr std::array kStreamNames = {"", "standard input", "standard output",
                                            "standard error", "descriptor "};

// Whether it is of an integer in an array. Neighbours of that kind are written on one line.
inline bool IsOfElement(const InputModel& model, const Outcome::Check& check) {
  const std::vector<Path::Step>& steps = check.place.path.steps;
  return check.kind == Outcome::Check::kBits && !check.place.is_sign && !steps.empty() &&
         steps.back().kind == Path::Step::kIndex && IsInteger(model.types[check.type]);
}

// The array that holds the place, which must be an element.
inline Outcome::Place ArrayOf(Outcome::Place element) {
  element.path.steps.pop_back();
  return element;
}

// The name of the variable or member that the place is, or is in or behind. Empty for the result.
std::string NameOf(const InputModel& model, const Instance& test, const Outcome::Place& place);

// The C that goes around the name of the place's root, such as "sign(" and "->order)".
Spelling Spell(const Outcome::Place& place);
// The other way; the root is left to the caller. Nothing if the text is malformed.
std::optional<Outcome::Place> ParsePlace(absl::string_view prefix, absl::string_view suffix);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_OUTCOME_H_
