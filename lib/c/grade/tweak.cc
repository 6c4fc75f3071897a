#include "lib/c/grade/tweak.h"

#include <algorithm>

#include "lib/c/unit/streams.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using Role = Instance::Leaf::Role;

constexpr uint64_t kShortArray = 6;
constexpr uint64_t kLongestArray = 64;

}  // namespace

Tweaker::Tweaker(const InputModel& model, std::vector<int64_t> constants)
    : model_(model), constants_(std::move(constants)) {
  constants_.push_back(0);
}

int64_t Tweaker::Number(const Instance& test) {
  uint64_t value = Below(8);
  const uint64_t source = Below(8);
  if (source == 0 || source == 5) value = constants_[Below(constants_.size())];
  if (source == 1) value = random_() >> Below(64);
  if (source == 2) value = Below(200);
  if (source == 3 && !test.objects.empty()) value = test.object(Below(test.objects.size())).length;
  if (source == 4) {
    const std::vector<Instance::Reference> scalars = LeavesOf(test, Role::kScalar);
    if (!scalars.empty())
      value = absl::Int128Low64(ToInteger(test.at(scalars[Below(scalars.size())]).bits, true));
  }
  if (Below(3) == 0) value += Below(3) - 1;
  return static_cast<int64_t>(Below(8) == 0 ? -value : value);
}

std::string Tweaker::Bits(const Type& type, int64_t number) {
  if (!type.enumerators.empty()) number = type.enumerators[Below(type.enumerators.size())].value;
  if (type.kind != Type::kFloat) return FromInteger(number, type.size);
  return FromReal(static_cast<long double>(number) / (1U << Below(3)), type.size);
}

void Tweaker::ChangeScalar(const Instance& test, Instance::Reference at, int64_t number,
                           Edit& edit) {
  const Instance::Leaf& leaf = test.at(at);
  const Type& type = model_.types[leaf.type];
  const bool is_long = static_cast<uint64_t>(number) > kLongestArray;
  if (leaf.role == Role::kSize && is_long) number = static_cast<int64_t>(Below(kShortArray + 1));
  if (type.kind == Type::kInteger && Below(3) == 0) {
    const absl::int128 now = ToInteger(leaf.bits, type.is_signed);
    number = static_cast<int64_t>(Below(4) == 0 ? now ^ number : now + Below(5) - 2);
  }
  edit.SetBits(at, Bits(type, number));
}

// Code often wants an array sorted, or all its elements in a range.
void Tweaker::ChangeElements(size_t holder, const Path& path, const Type& element, uint64_t count,
                             int64_t number, Edit& edit) {
  if (count == 0 || !IsPlainScalar(element)) return;
  const uint64_t manner = Below(6);
  if (manner == 0 || manner > 3) {
    edit.SetBitsAt(holder, path.Index(Below(count)), Bits(element, number));
    return;
  }
  uint64_t value = number;
  for (uint64_t i = 0; i < std::min(count, kLongestArray); ++i) {
    value = manner == 1 ? number + Below(10) : value + Below(3) + manner - 2;
    edit.SetBitsAt(holder, path.Index(i), Bits(element, static_cast<int64_t>(value)));
  }
}

void Tweaker::ChangeBlock(const Instance& test, size_t holder, int64_t number, Edit& edit) {
  const Type& pointer = model_.types[test.holders[holder].type];
  const Type& element = model_.types[pointer.element];
  const uint64_t length = test.holders[holder].length;
  const bool has_length = pointer.extent == Type::kSeveral || pointer.extent == Type::kString ||
                          pointer.likely_length.has_value();
  const uint64_t choice = has_length ? Below(8) : 7;
  if (choice == 0) {
    edit.SetLength(
        holder, static_cast<uint64_t>(number) <= kLongestArray ? number : Below(kShortArray + 1));
  } else if (choice == 1 && length > 0) {
    edit.RemoveElements(holder, Below(length), 1);
  } else if (choice <= 4) {
    // What a parser has just done often shows only in how it takes the next characters.
    edit.SetLength(holder, length + 1);
    if (IsPlainScalar(element)) edit.SetBitsAt(holder, Path().Index(length), Bits(element, number));
  } else {
    ChangeElements(holder, {}, element, length, number, edit);
  }
}

void Tweaker::ChangePointer(const Instance& test, Instance::Reference at, int64_t number,
                            Edit& edit) {
  const Instance::Leaf& leaf = test.at(at);
  const Type& type = model_.types[leaf.type];
  if (leaf.target.has_value() && Below(8) == 0) {
    edit.SetTarget(at, std::nullopt);
  } else if (!type.functions.empty()) {
    const std::string& name = type.functions[Below(type.functions.size())].name;
    edit.SetTarget(at, Pointer{Pointer::kFunction, 0, name});
  } else if (leaf.owns && leaf.target.has_value()) {
    ChangeBlock(test, test.objects[leaf.target->object], number, edit);
  } else {
    const bool has_length = type.extent == Type::kSeveral || type.extent == Type::kString;
    edit.SetFresh(at.holder, leaf.path, has_length ? Below(kShortArray + 1) : 1);
  }
}

// Adds a set-up call, or has another made.
void Tweaker::ChangeCall(const Instance& test, Instance::Reference at, Edit& edit) {
  const Instance::Leaf& leaf = test.at(at);
  const Type& choice = model_.types[leaf.type];
  if (!choice.is_tagged) return;
  const Type::Field& call = choice.fields[1 + Below(choice.fields.size() - 1)];
  edit.Clear(at.holder, {leaf.path});
  edit.SetBitsAt(at.holder, leaf.path.Member(call.name).Member(SC_REPEATS_MEMBER),
                 std::string(1, '\0'));
}

// A dropped `x = 0` only shows if x was something else.
void Tweaker::FillZeros(const Instance& test, size_t holder, Edit& edit) {
  for (const Instance::Leaf& leaf : test.holders[holder].leaves) {
    if (leaf.role != Role::kScalar || !IsZero(leaf.bits) || Below(2) == 0) continue;
    edit.SetBitsAt(holder, leaf.path,
                   Bits(model_.types[leaf.type], 1 + static_cast<int64_t>(Below(3))));
  }
}

std::optional<Instance> Tweaker::Once(const Instance& test) {
  if (test.holders.empty()) return std::nullopt;
  // A holder first, so that a long array does not crowd out the parameters.
  const size_t holder = Below(test.holders.size());
  const Instance::Holder& own = test.holders[holder];
  const int64_t number = Number(test);
  Edit edit(model_, test);
  const bool is_block = own.kind == Instance::Holder::Kind::kObject;
  if (is_block && (own.leaves.empty() || IsScalar(model_.types[model_.types[own.type].element]))) {
    ChangeBlock(test, holder, number, edit);
    return edit.Finish();
  }
  if (own.leaves.empty()) return std::nullopt;
  // The first of a stub's answers are those that the code is likeliest to ask for.
  const bool is_answer = own.kind == Instance::Holder::Kind::kGlobal &&
                         model_.globals[own.index].role == Global::kAnswers;
  const size_t reach =
      is_answer ? std::min<size_t>(own.leaves.size(), 2 + Below(6)) : own.leaves.size();
  const Instance::Reference at = {holder, Below(reach)};
  const Instance::Leaf& leaf = test.at(at);
  const Type& type = model_.types[leaf.type];
  if (leaf.path == Path().Member(kStubsAnswer)) return std::nullopt;
  if (is_block && Below(8) == 0) {
    FillZeros(test, holder, edit);
  } else if (leaf.role == Role::kScalar || leaf.role == Role::kSize) {
    ChangeScalar(test, at, number, edit);
  } else if (leaf.role == Role::kPointer) {
    ChangePointer(test, at, number, edit);
  } else if (leaf.role == Role::kBlock) {
    ChangeElements(holder, leaf.path, model_.types[type.element], type.count, number, edit);
  } else {
    ChangeCall(test, at, edit);
  }
  return edit.Finish();
}

Instance Tweaker::Tweak(Instance test, uint64_t most_edits) {
  for (uint64_t edits = 1 + Below(most_edits); edits > 0; --edits) {
    if (std::optional<Instance> edited = Once(test)) test = *std::move(edited);
  }
  return test;
}

}  // namespace seacoral
