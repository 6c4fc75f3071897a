#ifndef SEACORAL_LIB_C_GRADE_VARY_H_
#define SEACORAL_LIB_C_GRADE_VARY_H_

#include <cstdint>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "lib/c/replay/runner.h"
#include "lib/c/unit/contracts.h"
#include "seacoral/model/edit.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// A short random search around a test, for what analyzers cannot see: contracts. It is the same
// for the same calls.
class Variations {
 public:
  Variations(Runner* runner, const Contracts& contracts);

  // Legal tests near this one: each breaks a clause that no earlier one did, or ends cleanly and
  // meets some of the `wanted` labels.
  std::vector<Instance> Around(const Instance& test, std::vector<uint32_t> wanted,
                               absl::Time deadline);

 private:
  uint64_t Below(uint64_t count) { return random_() % count; }
  int64_t Number(const Instance& test, const std::vector<Instance::Reference>& scalars);
  std::string Bits(const Type& type, int64_t number);
  std::optional<Instance> Mutate(const Instance& test);
  void ChangeScalar(const Instance& test, Instance::Reference at, int64_t number, Edit* edit);
  void ChangePointer(const Instance& test, Instance::Reference at, int64_t number, Edit* edit);
  void ChangeElements(size_t holder, const Path& path, const Type& element, uint64_t count,
                      int64_t number, Edit* edit);

  Runner& runner_;
  const InputModel& model_;
  std::vector<int64_t> constants_ = {0};  // Those that the clauses name.
  std::set<const Contracts::Clause*> broken_;
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable on purpose.
  int searches_ = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_VARY_H_
