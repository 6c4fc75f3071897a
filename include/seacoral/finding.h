#ifndef SEACORAL_FINDING_H_
#define SEACORAL_FINDING_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "seacoral/review.h"

namespace seacoral {

// A runtime error that replay reproduced. One cause is one finding.
struct Finding {
  enum class Grade : uint8_t {
    kDefect,        // There is evidence that the code must handle the inputs.
    kPrecondition,  // The code trusted its caller or its surroundings.
    kResource,      // A time-out or an exhausted stack.
  };

  struct Frame {
    std::string function;
    std::string file;
    uint32_t line = 0;
  };

  std::string kind;  // Such as "heap-buffer-overflow".
  Grade grade = Grade::kDefect;
  std::string file;
  uint32_t line = 0;
  std::vector<Frame> stack;  // The user's frames, innermost first.
  std::string explanation;   // Why it has this grade.
  std::string remedy;        // For a precondition: the configuration that rules it out.
  uint32_t test = 0;         // The smallest test found that shows it.
  // Those of `also`, and those that cover the RTE labels of other operations on its line.
  std::vector<uint32_t> more_tests;
  std::string fingerprint;  // In a report: names it in every unit, wherever its line moves.
  std::optional<Review> acceptance;
  // Of a defect: "outside-data", "failed-check", "caller", "sequence" or "contract".
  std::string evidence;
  std::vector<std::string> conditions;  // The remedy's entries for project.assume,
  std::vector<std::string> trusted;     // and for rte.trust.
  std::string cause;                    // If not empty, equal in findings that are one.
  std::vector<Finding> also;            // In a report: the other places where its cause shows.
  std::string command;                  // In a report: reproduces it, from the project's folder.
};

}  // namespace seacoral

#endif  // SEACORAL_FINDING_H_
