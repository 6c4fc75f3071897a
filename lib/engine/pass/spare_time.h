#ifndef SEACORAL_LIB_ENGINE_PASS_SPARE_TIME_H_
#define SEACORAL_LIB_ENGINE_PASS_SPARE_TIME_H_

#include <algorithm>
#include <mutex>

namespace seacoral {

// The seconds that units have left of their budgets, for later ones to use. Thread-safe.
class SpareTime {
 public:
  // A unit that has overrun gives less than nothing.
  void Give(double seconds) {
    const std::scoped_lock lock(mutex_);
    seconds_ += seconds;
  }

  // Zero if there is less than `least`.
  double Take(double least, double most) {
    const std::scoped_lock lock(mutex_);
    const double taken = seconds_ >= least ? std::min(seconds_, most) : 0;
    seconds_ -= taken;
    return taken;
  }

 private:
  std::mutex mutex_;
  double seconds_ = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_SPARE_TIME_H_
