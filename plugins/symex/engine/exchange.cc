#include "engine/exchange.h"

#include <algorithm>

#include "seacoral/model/bits.h"
#include "seacoral/plugin/names.h"

namespace seacoral::symex {
namespace {

class TestMaker {
 public:
  TestMaker(Inputs* inputs, const Code& code, const State& state, const Model& model)
      : inputs_(*inputs), types_(inputs->model()), code_(code), state_(state), model_(model) {}

  TestInputs Run() && {
    for (uint32_t i = 0; i < types_.parameters.size(); ++i) {
      Fill(inputs_.Find(inputs_.parameter(i)), 1,
           test_.arguments.Member(types_.parameters[i].name));
    }
    for (const ObjectId id : code_.globals) {
      Input* input = inputs_.Find(id);
      if (input == nullptr) continue;
      const Global& declared = types_.globals[input->index];
      if (input->bytes.empty() && (declared.may_keep || declared.role != Global::kProgram))
        continue;
      Fill(input, 1, test_.globals.Member(declared.name));
    }
    return std::move(test_);
  }

 private:
  uint8_t ByteOf(const Input& input, uint64_t offset) const {
    const auto found = input.bytes.find(offset);
    if (found == input.bytes.end()) return 0;
    return static_cast<uint8_t>(model_.Evaluate(found->second.cell.bits) >>
                                (8 * found->second.cell.byte));
  }

  const Value* BindingOf(ObjectId pointee) const {
    if (state_.bindings == nullptr) return nullptr;
    const auto found = state_.bindings->find(pointee);
    return found != state_.bindings->end() ? &found->second : nullptr;
  }

  uint32_t ObjectFor(Input* pointee) {
    const auto [known, is_new] = objects_.emplace(pointee->id, test_.objects.size());
    if (!is_new) return known->second;
    uint64_t count = pointee->count();
    if (pointee->length != nullptr) {
      const bool is_free = pointee->likely_length != nullptr && BindingOf(pointee->id) == nullptr;
      count =
          absl::Uint128Low64(model_.Evaluate(is_free ? pointee->likely_length : pointee->length));
    } else if (pointee->is_string()) {
      for (count = 0; ByteOf(*pointee, count) != 0;) ++count;
    }
    test_.AddObject(count);
    Fill(pointee, count, test_.objects.back().value);
    return known->second;
  }

  bool HasLikelyBlock(const Input& input, const Leaf& leaf) {
    const Type& type = types_.types[leaf.type];
    return type.likely_length.has_value() && type.likely_place == Type::kOwn &&
           types_.lengths[*type.likely_length].count == 0 &&
           model_.Evaluate(inputs_.LengthOf(input, leaf)) <= inputs_.LimitOf(SC_ARRAY_LENGTH);
  }

  std::optional<Pointer> TargetOf(Input* input, const Leaf& leaf) {
    const Type& type = types_.types[leaf.type];
    const auto known = input->pointees.find({leaf.offset(), leaf.type});
    const Value* binding = known != input->pointees.end() ? BindingOf(known->second) : nullptr;
    Pointer pointer;
    if (binding == nullptr) {
      // The code has not used it, but its mapped size may say that it cannot be NULL.
      if (!type.length.has_value() && !HasLikelyBlock(*input, leaf)) return std::nullopt;
      if (!model_.Satisfies(inputs_.LengthOf(*input, leaf))) return std::nullopt;
      pointer.object = ObjectFor(&inputs_.PointeeOf(input, leaf));
      return pointer;
    }
    if (binding->object == 0) return std::nullopt;
    for (const Type::Function& function : type.functions) {
      const auto callback = code_.callbacks.find(function.accessor);
      if (callback == code_.callbacks.end() || callback->second != binding->object) continue;
      return Pointer{Pointer::kFunction, 0, function.name};
    }
    pointer.offset =
        absl::Uint128Low64(model_.Evaluate(binding->bits)) / types_.types[type.element].size;
    if (binding->object >= kFirstInput) {
      pointer.object = ObjectFor(inputs_.Find(binding->object));
      return pointer;
    }
    const auto global = std::ranges::find(code_.globals, binding->object);
    if (global == code_.globals.end()) return std::nullopt;
    return Pointer{Pointer::kGlobal, 0, types_.globals[global - code_.globals.begin()].name,
                   pointer.offset};
  }

  std::string ScalarOf(const Input& input, const Leaf& leaf) {
    const Type& type = types_.types[leaf.type];
    std::string bits(type.size, '\0');
    if (type.length.has_value() || type.likely_length.has_value()) {
      const Bits length = model_.Evaluate(inputs_.LengthOf(input, leaf));
      for (size_t i = 0; i < bits.size(); ++i)
        bits[i] = static_cast<char>(length >> static_cast<int>(8 * i));
      return bits;
    }
    for (uint64_t i = 0; i < BitsOf(types_, leaf); ++i) {
      const uint64_t from = leaf.bit_offset + i;
      bits[i / 8] =
          static_cast<char>(bits[i / 8] | (ByteOf(input, from / 8) >> from % 8 & 1U) << i % 8);
    }
    return bits;
  }

  // The member whose pointer the code has followed; else the one that holds the most plain bits.
  int ActiveMember(const Input& input, const Part& at) const {
    const Type& type = types_.types[at.type];
    std::vector<uint64_t> weights;
    for (const Type::Field& field : type.fields) {
      uint64_t& weight = weights.emplace_back();
      LeafWalk walk(types_,
                    {.next_wanted = std::identity(), .visit = [&](const Leaf& leaf) {
                       const auto pointee = input.pointees.find({leaf.offset(), leaf.type});
                       if (types_.types[leaf.type].kind != Type::kPointer)
                         weight += BitsOf(types_, leaf);
                       if (pointee != input.pointees.end() && BindingOf(pointee->second) != nullptr)
                         weight += 8 * type.size + 1;
                     }});
      walk.Visit(at.Member(field));
    }
    return static_cast<int>(std::ranges::max_element(weights) - weights.begin());
  }

  // Mentions the call that the tag chooses, whose arguments may all be zero.
  int ChosenStep(const Input& input, const Part& at, seacoral::Value& value) const {
    const std::vector<Type::Field>& steps = types_.types[at.type].fields;
    const uint8_t tag = ByteOf(input, at.offset());
    if (tag == 0 || tag >= steps.size()) return 0;
    value.SetBits(at.Member(steps[tag]).path.Member(SC_REPEATS_MEMBER), std::string(1, '\0'));
    return tag;
  }

  void Fill(Input* input, uint64_t count, seacoral::Value& value) {
    const auto visit = [&](const Leaf& leaf) {
      if (types_.types[leaf.type].kind != Type::kPointer) {
        // A zero need only be there to say which member of a union is meant.
        const std::string bits = ScalarOf(*input, leaf);
        if (leaf.in_union || !IsZero(bits)) value.SetBits(leaf.path, bits);
      } else if (const std::optional<Pointer> target = TargetOf(input, leaf)) {
        value.SetPointer(leaf.path, *target);
      }
    };
    inputs_.Walk(*input, count,
                 {.next_wanted =
                      [&](uint64_t from) {
                        const auto next = input->bytes.lower_bound(from);
                        return next != input->bytes.end() ? next->first : LeafWalk::kNowhere;
                      },
                  .choose =
                      [&](const Part& at) {
                        return types_.types[at.type].is_tagged ? ChosenStep(*input, at, value)
                                                               : ActiveMember(*input, at);
                      },
                  .visit = visit});
  }

  Inputs& inputs_;
  const InputModel& types_;
  const Code& code_;
  const State& state_;
  const Model& model_;
  std::map<ObjectId, uint32_t> objects_;
  TestInputs test_;
};

}  // namespace

const TestInputs::Object* Seed::ObjectFor(Inputs* inputs, const Input& pointee) const {
  const seacoral::Value* owner = Given(inputs, *inputs->Find(pointee.owner));
  const seacoral::Value* given = owner != nullptr ? owner->Find(pointee.path) : nullptr;
  if (given == nullptr || !given->pointer || given->pointer->kind != Pointer::kObject)
    return nullptr;
  return given->pointer->object < test_.objects.size() ? &test_.objects[given->pointer->object]
                                                       : nullptr;
}

const seacoral::Value* Seed::Given(Inputs* inputs, const Input& input) const {
  const auto [known, is_new] = given_.try_emplace(input.id);
  if (!is_new) return known->second;
  if (input.kind == Input::Kind::kGlobal) {
    known->second =
        test_.globals.Find(seacoral::Path().Member(inputs->model().globals[input.index].name));
  } else if (input.kind == Input::Kind::kParameter) {
    known->second = test_.arguments.Find(seacoral::Path().Member(input.name));
  } else if (const TestInputs::Object* object = ObjectFor(inputs, input)) {
    known->second = &object->value;
  }
  return known->second;
}

Bits Seed::ValueFor(Inputs* inputs, const Input& input, const Input::Byte& byte) const {
  const seacoral::Value* whole = Given(inputs, input);
  Bits value = 0;
  for (const Leaf& leaf : inputs->LeavesAt(input, byte.begin)) {
    const seacoral::Value* given = whole != nullptr ? whole->Find(leaf.path) : nullptr;
    if (given == nullptr || !given->bits) continue;
    const std::string& bits = *given->bits;
    for (uint64_t i = 0; i < std::min<uint64_t>(BitsOf(inputs->model(), leaf), 8 * bits.size());
         ++i) {
      const uint64_t to = leaf.bit_offset + i - (8 * byte.begin);
      if (to < byte.variable->width)
        value |= Bits(bits[i / 8] >> i % 8 & 1) << static_cast<int>(to);
    }
  }
  return value;
}

TestInputs MakeTest(Inputs* inputs, const Code& code, const State& state, const Model& model) {
  return TestMaker(inputs, code, state, model).Run();
}

}  // namespace seacoral::symex
