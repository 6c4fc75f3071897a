#ifndef SEACORAL_LIB_C_GRADE_FAULT_H_
#define SEACORAL_LIB_C_GRADE_FAULT_H_

#include <cstdint>
#include <optional>
#include <string>

#include "lib/c/replay/runner.h"
#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/finding_kinds.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// Whether it fails by an access outside its object, through a pointer that is not NULL.
bool Strays(const Execution& run);

// How many runs of a small test a variation of this one counts as, since each is laid out anew.
int CostOf(const Instance& test);

// A failure, and the means to see what other tests make of it.
struct Fault {
  const InputModel& model() const { return unit.code.model; }
  FindingKind::Family family() const { return KindNamed(failure.fault.kind()).family; }
  // Whether it breaks the entry point's own postcondition.
  bool BreaksPromise() const {
    return failure.clause != nullptr && failure.clause->keyword == "ensures" &&
           failure.clause->function == unit.code.entry.name;
  }

  Execution Run(const Instance& test) const { return runner.Run(test, {.like = &failure}); }
  // With an sc_treatment for one of its objects.
  Execution RunTreated(const Instance& test, size_t object, char treatment) const;

  // Whether there is a test, and it fails in the same way.
  bool ShowsIn(const std::optional<Instance>& test) const;

  // Whether the run fails at the same operation. What a stray access hits may give it another kind.
  bool RecursIn(const Execution& run) const;

  // Whether the run is a legal call in which it does not recur.
  bool IsAvoidedBy(const Execution& run) const;

  // Whether the run takes every branch that the failing one took.
  bool IsApproachedBy(const Execution& run) const;

  Runner& runner;
  const CUnit& unit;
  const Execution& failure;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_FAULT_H_
