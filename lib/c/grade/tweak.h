#ifndef SEACORAL_LIB_C_GRADE_TWEAK_H_
#define SEACORAL_LIB_C_GRADE_TWEAK_H_

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "seacoral/model/edit.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// Makes small random edits to tests. They are the same for the same calls.
class Tweaker {
 public:
  // It favours the `constants`, and the numbers next to them.
  Tweaker(const InputModel& model, std::vector<int64_t> constants);

  uint64_t Below(uint64_t count) { return random_() % count; }

  // With up to this many edits. It may come out unchanged.
  Instance Tweak(Instance test, uint64_t most_edits);

 private:
  int64_t Number(const Instance& test);
  std::string Bits(const Type& type, int64_t number);
  std::optional<Instance> Once(const Instance& test);
  void ChangeScalar(const Instance& test, Instance::Reference at, int64_t number, Edit& edit);
  void ChangePointer(const Instance& test, Instance::Reference at, int64_t number, Edit& edit);
  void ChangeBlock(const Instance& test, size_t holder, int64_t number, Edit& edit);
  void ChangeElements(size_t holder, const Path& path, const Type& element, uint64_t count,
                      int64_t number, Edit& edit);
  void ChangeCall(const Instance& test, Instance::Reference at, Edit& edit);
  void FillZeros(const Instance& test, size_t holder, Edit& edit);

  const InputModel& model_;
  std::vector<int64_t> constants_;
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable on purpose.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_TWEAK_H_
