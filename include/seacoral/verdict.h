#ifndef SEACORAL_VERDICT_H_
#define SEACORAL_VERDICT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "seacoral/review.h"

namespace seacoral {

// How one test evaluated a decision.
struct Evaluation {
  uint32_t test = 0;
  std::string values;  // T or F for each condition, left to right; - for one that was skipped.
  bool outcome = false;
};

// One thing to try for a label that is unknown.
struct NextStep {
  std::string text;
  std::string configuration;  // Lines for seacoral.toml, if any.
  std::string command;        // For a shell in the project's folder, if any.
};

// A branch that a test takes, on the way to a label that none meets.
struct NearestBranch {
  std::string label;  // Its fingerprint.
  std::string file;
  uint32_t line = 0;
  std::string predicate;
  bool is_beside = false;  // It is another outcome at the same place.
  std::string entrypoint;  // The test's unit,
  uint32_t test = 0;       // and its id there.
};

// How near tests come to an unknown label, and what to do about it.
struct Advice {
  std::optional<NearestBranch> nearest;
  std::string file;  // Of what stands in the way. Empty if the reason names no place.
  uint32_t line = 0;
  std::string behind;           // The fingerprint of an unknown label that comes first, if any.
  std::string finding;          // That of the finding which ends the runs that get so far, if any.
  bool needs_fault = false;     // Only a faulting run can meet it.
  std::vector<NextStep> steps;  // The likeliest first.
};

// What is known of one label.
struct Verdict {
  enum class Kind : uint8_t {
    kUnknown,
    kCovered,      // A stored test met the label in a native replay, and ended cleanly.
    kUncoverable,  // An analyzer proved that no legal call covers it.
  };

  Kind kind = Kind::kUnknown;
  std::vector<uint32_t> witnesses;       // Covered: the tests that meet the label.
  std::string analyzer;                  // Uncoverable: who proved it,
  std::vector<std::string> assumptions;  // and what the proof takes for granted.
  std::string reason;                    // Unknown: why, to act on. Uncoverable: any remark.
  std::vector<Evaluation> pair;          // Covered, if it takes two runs: the independence pair.

  // In a report: what holds when all units are taken together, as Total counts it.
  Kind overall = Kind::kUnknown;
  std::optional<Review> justification;  // If that is unknown. It is a person's word, and no proof.
  std::optional<Advice> advice;         // If it is unknown here and overall.
};

// A proof that a test refuted. The test wins, and the analyzer's other proofs are withdrawn.
struct Contradiction {
  uint32_t label = 0;
  std::string analyzer;
  uint32_t test = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_VERDICT_H_
