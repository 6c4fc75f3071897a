#include "lib/c/grade/bounds.h"

#include <algorithm>
#include <cmath>

namespace seacoral {
namespace {

using Number = Influence::Number;

constexpr size_t kMostOperands = 4;
constexpr size_t kMostRelated = 8;
constexpr long double kShift = 3;  // How far a related number is moved, to see a bound follow it.

class BoundFinder {
 public:
  BoundFinder(const Fault& fault, const Instance& test, const Number& number)
      : fault_(fault), test_(test), number_(number) {}

  // Nothing unless all that are needed can be stated.
  std::vector<Condition> Run(const Influence& influence) && {
    std::vector<Number> deciders;
    std::ranges::copy_if(influence.numbers, std::back_inserter(deciders), &Number::decides);
    const bool overflows = fault_.failure.fault.kind() == "signed-integer-overflow" &&
                           deciders.size() > 1 && deciders.size() <= kMostOperands;
    if (FailsAlone()) {
      if (!Relate(number_.value, Relation::kDiffers, 0))
        Add(number_, Relation::kDiffers, number_.value);
    } else if (overflows) {
      BoundAll(deciders);
    } else {
      BoundOne(/*is_only=*/deciders.size() <= 1);
    }
    return is_whole_ ? std::move(conditions_) : std::vector<Condition>();
  }

 private:
  bool Fails(const std::optional<Instance>& test) const {
    return test.has_value() && fault_.RecursIn(fault_.Run(*test));
  }

  bool FailsWith(long double value) const {
    return value == number_.value || Fails(With(fault_.model(), test_, number_, value));
  }

  void Add(const InputNumber& number, Relation relation, const auto& other) {
    const std::optional<Condition> condition = Compared(fault_.unit, number, relation, other);
    if (condition.has_value()) conditions_.push_back(*condition);
    is_whole_ &= condition.has_value();
  }

  bool FailsAlone() const {
    const long double value = number_.value;
    return std::isfinite(value) && !FailsWith(value - 1) && !FailsWith(value + 1) &&
           !FailsWith(value + 2) && !FailsWith(number_.greatest());
  }

  // The failing value that is nearest to the passing one, on this side.
  std::optional<long double> FirstFailing(long double direction) const {
    const long double end = direction > 0 ? number_.greatest() : number_.least();
    long double good = number_.passing;
    long double bad = good;
    for (long double step = 1; bad == good && good != end; step *= step < 1024 ? 2 : 64) {
      bad = direction > 0 ? std::min(good + step, end) : std::max(good - step, end);
      if ((number_.value - good) * (bad - number_.value) > 0) bad = number_.value;
      if (!FailsWith(bad)) good = bad;
    }
    if (bad == good) return std::nullopt;
    const long double precision = number_.is_real() ? std::max(1.0L, std::fabs(good) / 1024) : 1;
    while (std::fabs(bad - good) > precision) {
      const long double middle = good + std::trunc((bad - good) / 2);
      if (middle == good) break;
      (FailsWith(middle) ? bad : good) = middle;
    }
    return good + direction;
  }

  // Looks for a number that is `offset` below the first failing value, and that takes it along.
  bool Relate(long double failing, Relation relation, long double offset) {
    size_t tried = 0;
    for (const InputNumber& other : NumbersOf(fault_.unit, test_)) {
      const std::optional<Condition> condition = Compared(fault_.unit, number_, relation, other);
      if (other.value + offset != failing || other.name == number_.name || !condition.has_value() ||
          ++tried > kMostRelated)
        continue;
      const auto fails = [&](long double value) {
        Edit edit(fault_.model(), test_);
        other.Set(other.value + kShift, edit);
        number_.Set(value, edit);
        return Fails(edit.Finish());
      };
      if (failing + kShift > std::min(number_.greatest(), other.greatest()) ||
          !fails(failing + kShift) || fails(failing + kShift - 1))
        continue;
      conditions_.push_back(*condition);
      return true;
    }
    return false;
  }

  // A constant bound holds only if no other input moves it, as none does a bound of zero.
  void BoundOne(bool is_only) {
    if (const std::optional<long double> low = FirstFailing(-1)) {
      Add(number_, Relation::kAtLeast, *low + 1);
      is_whole_ &= is_only || *low == -1;
    }
    const std::optional<long double> high = FirstFailing(1);
    if (!high.has_value() || Relate(*high, Relation::kBelow, 0) ||
        Relate(*high, Relation::kAtMost, 1))
      return;
    Add(number_, Relation::kAtMost, *high - 1);
    is_whole_ &= is_only;
  }

  bool FailsInCorner(const std::vector<Number>& operands, long double limit) const {
    for (size_t corner = 0; corner < size_t{1} << operands.size(); ++corner) {
      Edit edit(fault_.model(), test_);
      for (size_t i = 0; i < operands.size(); ++i) {
        const Number& operand = operands[i];
        operand.Set(std::clamp((corner >> i & 1) != 0 ? -limit : limit, operand.least(),
                               operand.greatest()),
                    edit);
      }
      if (Fails(edit.Finish())) return true;
    }
    return false;
  }

  // The widest range, of a power of two, in whose corners the operation does not overflow.
  void BoundAll(const std::vector<Number>& operands) {
    const auto magnitude = [](const Number& one) { return std::fabs(one.value); };
    long double limit = std::exp2(
        std::ceil(std::log2(std::max(2.0L, magnitude(std::ranges::max(operands, {}, magnitude))))) -
        1);
    while (limit > 1 && FailsInCorner(operands, limit)) limit /= 2;
    for (const Number& operand : operands) {
      if (operand.least() < -limit) Add(operand, Relation::kAtLeast, -limit);
      if (operand.greatest() > limit) Add(operand, Relation::kAtMost, limit);
    }
  }

  const Fault& fault_;
  const Instance& test_;
  const Number& number_;
  std::vector<Condition> conditions_;
  bool is_whole_ = true;
};

}  // namespace

Blame BlameNumber(const Fault& fault, const Instance& test, const Influence& influence,
                  const Number& number, std::string explanation) {
  Blame blame = {.explanation = std::move(explanation),
                 .subject = SubjectOf(fault.unit.code, number.name),
                 .mended = With(fault.model(), test, number, number.passing),
                 .is_suspect = true};
  if (Compared(fault.unit, number, Relation::kDiffers, 0.0L).has_value())
    blame.conditions = BoundFinder(fault, test, number).Run(influence);
  const InputValues values = ValuesOf(fault.unit, test);
  if (std::ranges::all_of(blame.conditions,
                          [&](const Condition& one) { return one.holds(values); }))
    blame.conditions.clear();
  return blame;
}

}  // namespace seacoral
