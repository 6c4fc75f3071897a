#include "lib/c/grade/influence.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace seacoral {
namespace {

using Numbers = std::span<const InputNumber>;

constexpr int kMostProbes = 600;
constexpr size_t kFewNumbers = 6;  // These are all tried alone.
constexpr size_t kMostConstants = 8;
constexpr size_t kBytesAtEachEnd = 10;

class Prober {
 public:
  Prober(const Fault& fault, const Instance& test)
      : fault_(fault), test_(test), shows_way_(!fault.IsApproachedBy({})) {}

  Influence Run() && {
    std::vector<InputNumber> numbers;
    std::map<size_t, std::vector<InputNumber>> data;  // By holder.
    for (InputNumber& number : NumbersOf(fault_.unit, test_)) {
      const bool is_content = number.origin == Origin::kData && number.type != nullptr;
      (is_content ? data[number.holder] : numbers).push_back(std::move(number));
    }
    // Arguments may have few values that pass, so no change of a whole group would find those.
    std::vector<InputNumber> others;
    for (InputNumber& number : numbers) {
      if (number.name.path.empty() || number.type == nullptr || numbers.size() <= kFewNumbers) {
        Keep(Probe(number));
      } else {
        others.push_back(std::move(number));
      }
    }
    ProbeGroup(others);
    for (const auto& [holder, contents] : data) ProbeData(contents);
    FindStatePointer();
    return std::move(influence_);
  }

 private:
  std::optional<Execution> Try(const std::optional<Instance>& test) {
    if (!test.has_value()) return std::nullopt;
    runs_ += CostOf(*test);
    influence_.is_whole &= runs_ <= kMostProbes;
    return influence_.is_whole ? std::optional(fault_.Run(*test)) : std::nullopt;
  }

  void Keep(const std::optional<Influence::Number>& number) {
    if (number.has_value()) influence_.numbers.push_back(*number);
  }

  std::vector<long double> ValuesFor(const InputNumber& number) const {
    const long double now = number.value;
    if (number.type == nullptr) return {now + 1, now + 8, now + 64, now - 1, 1, 0};
    if (number.origin == Origin::kData) return {now - 1, now + 1, 0, 1, '0', 'a', 0x7F};
    std::vector<long double> values = {1, 0, 2, now - 1, now + 1, std::trunc(now / 2), 8, 64, -1};
    for (const Type::Enumerator& enumerator : number.type->enumerators)
      values.push_back(enumerator.value);
    const std::set<int64_t>& constants = fault_.unit.vocabulary.numbers;
    const size_t most = values.size() + kMostConstants;
    for (auto one = constants.upper_bound(2); one != constants.end() && values.size() < most; ++one)
      values.push_back(*one);
    return values;
  }

  std::optional<Influence::Number> Probe(const InputNumber& number) {
    std::optional<Influence::Number> found;
    std::set<long double> tried;
    bool fails_alone = true;
    for (const long double value : ValuesFor(number)) {
      if (!influence_.is_whole || std::isnan(value) || !tried.insert(value).second) continue;
      const std::optional<Execution> run = Try(With(fault_.model(), test_, number, value));
      if (!run.has_value()) continue;
      fails_alone &= !fault_.RecursIn(*run);
      if (!fault_.IsAvoidedBy(*run)) continue;
      if (shows_way_ && fault_.IsApproachedBy(*run)) return Influence::Number{number, value, true};
      if (!found.has_value()) found = {number, value};
    }
    if (!found.has_value()) return found;
    // With no branch to go by, a number that fails at just one value is taken for a selector.
    found->decides = !shows_way_ && !(fails_alone && number.value != 0);
    // What the code never tests cannot have chosen its way.
    if (number.origin != Origin::kData && number.type != nullptr)
      found->decides |= TestsMadeOf(fault_.unit, number, fault_.failure.labels).empty();
    return found;
  }

  std::optional<Execution> TryAll(Numbers numbers, long double for_zeros, long double for_others) {
    Edit edit(fault_.model(), test_);
    for (const InputNumber& number : numbers)
      number.Set(std::min(number.value == 0 ? for_zeros : for_others, number.greatest()), edit);
    return Try(edit.Finish());
  }

  void ProbeGroup(Numbers numbers) {
    if (numbers.size() == 1) return Keep(Probe(numbers[0]));
    const auto stays = [&](const std::optional<Execution>& run) {
      return run.has_value() && run->FailsLike(fault_.failure);
    };
    if (numbers.empty() || !influence_.is_whole ||
        (stays(TryAll(numbers, 1, 0)) && stays(TryAll(numbers, 2, 1))))
      return;
    ProbeGroup(numbers.first(numbers.size() / 2));
    ProbeGroup(numbers.subspan(numbers.size() / 2));
  }

  // A shrunk block has little in it, and what it ends with was usually read last.
  void ProbeData(Numbers contents) {
    std::optional<Influence::Number> best;
    for (size_t i = 0; i < contents.size() && !(best.has_value() && best->decides); ++i) {
      if (i == kBytesAtEachEnd) i = std::max(i, contents.size() - kBytesAtEachEnd);
      const std::optional<Influence::Number> found = Probe(contents[contents.size() - 1 - i]);
      if (found.has_value()) best = found;
      // The numbers that could be blamed have all been tried.
      if (runs_ > kMostProbes / 2) break;
    }
    Keep(best);
  }

  void FindStatePointer() {
    for (const Instance::Reference at : LeavesOf(test_, Instance::Leaf::Role::kPointer)) {
      if (!test_.at(at).target.has_value() || OriginOf(fault_.unit, test_, at) != Origin::kState)
        continue;
      if (!influence_.is_whole) return;
      const std::optional<Execution> run =
          Try(Edit(fault_.model(), test_).SetTarget(at, std::nullopt).Finish());
      if (run.has_value() && run->FailsLike(fault_.failure)) continue;
      influence_.state_pointer = LvalueOf(fault_.model(), test_, at);
      return;
    }
  }

  const Fault& fault_;
  const Instance& test_;
  const bool shows_way_;  // The failing run has met a label of a branch.
  Influence influence_;
  int runs_ = 0;
};

}  // namespace

Influence InfluenceOn(const Fault& fault, const Instance& test) {
  return Prober(fault, test).Run();
}

}  // namespace seacoral
