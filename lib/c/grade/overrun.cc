#include "lib/c/grade/overrun.h"

#include <algorithm>

#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;

constexpr uint64_t kNearby = 128;  // Half of replay's redzone.
constexpr uint64_t kLongBlock = 48;
constexpr uint64_t kSlack = 8;

std::optional<uint32_t> ObjectBeside(const InputModel& model, const Instance& test,
                                     const Execution& run) {
  for (uint32_t i = 0; i < run.objects.size() && run.address.has_value(); ++i) {
    const Holder& object = test.object(i);
    const uint64_t size = object.length * model.types[model.types[object.type].element].size;
    if (*run.address + kNearby - run.objects[i] < size + (2 * kNearby)) return i;
  }
  return std::nullopt;
}

// Finds the object that a far access started from by padding each in turn: for the right one, the
// access then lands in the padding, or stays at the same distance from the object.
std::optional<uint32_t> ObjectBehind(const Fault& fault, const Instance& test,
                                     const Execution& run) {
  for (uint32_t i = 0; i < run.objects.size(); ++i) {
    if (HasStatedSize(fault.model(), test.object(i))) continue;
    const Execution padded = fault.RunTreated(test, i, SC_PADDED);
    if (fault.IsAvoidedBy(padded)) return i;
    if (padded.FailsAtPlaceOf(run) && padded.address.has_value() && run.address.has_value() &&
        *padded.address - padded.objects[i] == *run.address - run.objects[i]) {
      return i;
    }
  }
  return std::nullopt;
}

bool IsAvoidedIn(const Fault& fault, const Edit& edit) {
  const std::optional<Instance> test = edit.Finish();
  return test.has_value() && fault.IsAvoidedBy(fault.Run(*test));
}

// Text that is read at fixed places, whatever it holds, is a block of a size that nobody gave.
bool IsReadAsString(const Fault& fault, const Instance& test, size_t holder) {
  const uint64_t length = test.holders[holder].length;
  const auto plain = [&](uint64_t characters) {
    return IsAvoidedIn(
        fault, Edit(fault.model(), test).Clear(holder, {Path()}).SetLength(holder, characters));
  };
  return plain(0) || plain(length) || (length == 0 && plain(1));
}

// An output that comes after its input's length is seldom as long as that.
bool StandsBeside(const InputModel& model, const Instance& test, const Holder& object) {
  if (!object.size.has_value()) return true;
  const Holder& pointer = test.holders[object.owner.holder];
  const Holder& size = test.holders[object.size->holder];
  if (pointer.kind != Holder::Kind::kParameter || size.kind != Holder::Kind::kParameter)
    return true;
  if (size.index == pointer.index + 1) return true;
  const auto shares = [&](size_t other) { return test.holders[other].size == object.size; };
  return model.parameters[pointer.index].points_to_const ||
         (size.index > pointer.index && std::ranges::count_if(test.objects, shares) == 1);
}

// A count of larger things, such as blocks or rows, is overrun by far however long the array is.
bool CountsElements(const Fault& fault, const Instance& test, size_t holder) {
  const uint64_t length = test.holders[holder].length + kLongBlock;
  Edit edit(fault.model(), test);
  edit.SetLength(holder, length).SetRoom(holder, length + kSlack);
  return IsAvoidedIn(fault, edit) || IsAvoidedIn(fault, edit.Clear(holder, {Path()}));
}

bool IsBoundedByLength(const Fault& fault, const Instance& test, size_t holder) {
  const std::vector<InputNumber> numbers = NumbersOf(fault.unit, test);
  const auto length = std::ranges::find_if(numbers, [&](const InputNumber& number) {
    return number.holder == holder && number.type == nullptr;
  });
  return length != numbers.end() && length->origin != Origin::kState &&
         StandsBeside(fault.model(), test, test.holders[holder]) &&
         !TestsMadeOf(fault.unit, *length, fault.failure.labels).empty() &&
         CountsElements(fault, test, holder);
}

// A last member of one element, or of none, is how C spells a struct that may be longer.
bool IsWholeStruct(const InputModel& model, const Type& pointer) {
  const Type& record = model.types[pointer.element];
  if (record.kind != Type::kStruct || record.fields.empty() || record.is_enlarged) return false;
  const Type& last = model.types[record.fields.back().type];
  return last.kind != Type::kArray || last.count > 1;
}

}  // namespace

std::optional<uint32_t> OverrunObject(const Fault& fault, const Instance& test) {
  const std::string& kind = fault.failure.fault.kind();
  if (fault.failure.used_null() ||
      (kind != "heap-buffer-overflow" && kind != "invalid-memory-address" &&
       kind != "pointer-overflow")) {
    return std::nullopt;
  }
  const Execution run = fault.Run(test);
  if (run.objects.size() != test.objects.size()) return std::nullopt;
  const std::optional<uint32_t> beside = ObjectBeside(fault.model(), test, run);
  return beside.has_value() ? beside : ObjectBehind(fault, test, run);
}

std::optional<uint32_t> ObjectTooShort(const Fault& fault, const Instance& test) {
  return ObjectBehind(fault, test, fault.Run(test));
}

std::optional<uint32_t> NeededGuess(const Fault& fault, const Instance& test) {
  const InputModel& model = fault.model();
  for (uint32_t i = 0; i < test.objects.size(); ++i) {
    const Type& pointer = model.types[test.object(i).type];
    if (pointer.likely_length && model.lengths[*pointer.likely_length].count > 0 &&
        IsRecord(model.types[pointer.element]) &&
        !fault.ShowsIn(Edit(model, test).SetTarget(test.object(i).owner, std::nullopt).Finish()))
      return i;
  }
  return std::nullopt;
}

bool HasStatedSize(const InputModel& model, const Holder& object) {
  const Type& pointer = model.types[object.type];
  return pointer.extent != Type::kOne && !pointer.is_inferred &&
         (pointer.extent != Type::kSeveral || pointer.length.has_value());
}

bool HasEvidentSize(const Fault& fault, const Instance& test, uint32_t object,
                    const Influence& influence) {
  const Type& pointer = fault.model().types[test.object(object).type];
  if (pointer.extent == Type::kString) return IsReadAsString(fault, test, test.objects[object]);
  if (pointer.extent != Type::kOne) return IsBoundedByLength(fault, test, test.objects[object]);
  // If no number says how far it goes, the access may be to a larger struct around this one.
  return IsWholeStruct(fault.model(), pointer) &&
         (pointer.is_blank || std::ranges::any_of(influence.numbers, &Influence::Number::decides));
}

}  // namespace seacoral
