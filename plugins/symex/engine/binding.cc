#include "engine/binding.h"

#include <algorithm>

#include "engine/exchange.h"
#include "engine/memory.h"

namespace seacoral::symex {
namespace {

// One way to bind an input pointer.
struct Choice {
  Value target;
  Term condition = nullptr;
  Term wish = nullptr;
  ObjectId twin = 0;  // The target is its own object, at this one's address.
  bool is_testable = true;
};

const Global* GlobalNamed(const World& world, ObjectId id) {
  const auto found = std::ranges::find(world.code.globals, id);
  if (found == world.code.globals.end()) return nullptr;
  return &world.unit.model.globals[found - world.code.globals.begin()];
}

// To any of `count` places, `step` bytes apart, or to their end.
Choice Into(Run* run, const Input& pointee, ObjectId other, Term count, uint64_t step) {
  Terms& terms = run->terms;
  const Term index = terms.Resize(run->world.variables.Named(pointee.id, other, 32, {}), 64);
  return {.target = {terms.Binary(Op::kMul, index, run->Number(step)), other},
          .condition = terms.Ule(index, count),
          .wish = pointee.length != nullptr ? terms.Eq(pointee.length, terms.Sub(count, index))
                                            : nullptr};
}

Choice IntoStatic(Run* run, const Input& pointee, ObjectId other) {
  const InputModel& model = run->world.unit.model;
  const Type& element = model.types[pointee.type];
  const Global* global = GlobalNamed(run->world, other);
  const Type* type = global != nullptr ? &model.types[global->type] : nullptr;
  const bool is_testable =
      type != nullptr && global->is_target && !pointee.is_string() &&
      (type->kind == Type::kArray ? type->element : global->type) == pointee.type;
  const uint64_t step = is_testable ? element.size : std::max(element.alignment, 1U);
  const uint64_t count = run->world.code.object(other).size / step;
  Choice choice = count == 1 && pointee.length == nullptr
                      ? Choice{{run->Number(0), other}, run->terms.Bool(true)}
                      : Into(run, pointee, other, run->Number(count), step);
  choice.is_testable = is_testable;
  return choice;
}

// Two single objects of one type can be one outright. Otherwise proofs get twins, and tests get
// what they can arrange, which proofs must allow too.
void AddSharing(Run* run, const Input& pointee, const Input& other, std::vector<Choice>* choices) {
  const Term always = run->terms.Bool(true);
  const bool is_alike = other.type == pointee.type && other.is_string() == pointee.is_string();
  if (is_alike && other.pointer->extent == Type::kOne) {
    if (pointee.pointer->extent == Type::kOne)
      return choices->push_back({{run->Number(0), other.id}, always});
  } else if (is_alike) {
    const uint64_t unmapped = other.is_string() ? run->BoundNow(SC_STRING_LENGTH) : other.count();
    const uint64_t step = run->world.unit.model.types[pointee.type].size;
    Choice choice = Into(run, pointee, other.id,
                         other.length != nullptr ? other.length : run->Number(unmapped), step);
    // A place past the bound would wait for it to grow, and so hold up proofs that need no such
    // test.
    const uint64_t near = run->BoundNow(other.is_string() ? SC_STRING_LENGTH : SC_ARRAY_LENGTH);
    if (other.length != nullptr) {
      choice.condition = run->terms.And(
          choice.condition, run->terms.Ult(choice.target.bits, run->Number(near * step)));
    }
    choices->push_back(choice);
  }
  if (run->world.ledger.provable().any()) {
    choices->push_back({.target = {run->Number(0), pointee.id},
                        .condition = always,
                        .twin = other.id,
                        .is_testable = false});
  }
}

void MakeTwins(ObjectId fresh, ObjectId other, State* state) {
  Block block = Own(state->blocks[other]);
  block.is_shared = false;
  block.twins.push_back(other);
  for (const ObjectId twin : block.twins) Own(state->blocks[twin]).twins.push_back(fresh);
  state->blocks[fresh] = std::make_shared<Block>(std::move(block));
}

void Apply(World* world, const Input& pointee, const Choice& choice, uint64_t depth_bound,
           State* state) {
  const ObjectId target = choice.target.object;
  Own(state->bindings)[pointee.id] = choice.target;
  if (choice.wish != nullptr) state->wishes.push_back(choice.wish);
  if (target != 0 && pointee.depth >= depth_bound) state->wait = Wait{SC_DEPTH, pointee.depth + 1};
  if (choice.twin == 0 && (target == 0 || target == pointee.id)) return;
  state->shares = true;
  if (choice.twin != 0) {
    MakeTwins(pointee.id, choice.twin, state);
  } else if (const Input* other = PointeeNamed(world, target);
             other != nullptr && other->pointer->extent != Type::kOne) {
    Own(state->blocks[target]).is_shared = true;
  }
  if (!choice.is_testable && state->untestable == nullptr) {
    state->untestable = world->variables.Text(
        "it may need `" + pointee.name +
        "' to point into another input or a global, in a way that generated tests cannot arrange");
  }
}

bool MayBeErrno(const World& world, const Input& pointee) {
  const Type& type = world.unit.model.types[pointee.type];
  return world.flow.uses_errno() && world.ledger.provable().any() && type.kind == Type::kInteger &&
         type.size == world.unit.model.target.int_size;
}

bool StartsFresh(Run* run, const Input& pointee, Use use) {
  const std::shared_ptr<const Seed>& seed = run->state.seed;
  const TestInputs::Object* seeded =
      seed != nullptr ? seed->ObjectFor(&run->world.inputs, pointee) : nullptr;
  if (seeded != nullptr && pointee.length != nullptr) {
    const Term variable = run->terms.VariablesOf(pointee.length)[0];
    if (!run->state.model.Has(variable))
      run->state.model.Set(variable, run->terms.Like(variable, seeded->length)->least);
  }
  if (pointee.pointer->non_null ||
      (pointee.pointer->length.has_value() && run->state.model.Satisfies(pointee.length))) {
    return true;
  }
  if (pointee.depth >= run->BoundNow(SC_DEPTH)) return false;
  return seed != nullptr ? seeded != nullptr : use == Use::kFollow;
}

}  // namespace

Input* PointeeNamed(World* world, ObjectId id) {
  Input* input = id >= kFirstInput ? world->inputs.Find(id) : nullptr;
  return input != nullptr && input->kind == Input::Kind::kPointee ? input : nullptr;
}

bool MayPointInto(World* world, const Input& pointee, ObjectId other) {
  const InputModel& model = world->unit.model;
  if (!world->flow.sees_aliasing()) return false;
  if (const Input* input = PointeeNamed(world, other)) {
    return world->flow.writes_bytes() || input->pointer->is_retyped ||
           pointee.pointer->is_retyped || MayCoincide(model, input->type, pointee.type);
  }
  if (other >= kFirstInput) return false;
  const Static& object = world->code.object(other);
  if (object.is_constant || object.function >= 0 || object.is_of_tests()) return false;
  const Global* global = GlobalNamed(*world, other);
  if (global == nullptr) return object.escapes && object.is_known;
  const bool has_room = model.types[pointee.type].size <= object.size;
  return (object.escapes || !global->is_static) &&
         ((world->flow.writes_bytes() && has_room) || pointee.pointer->is_retyped ||
          MayHold(model, global->type, pointee.type));
}

bool Bind(Run* run, const Input& pointee, Use use) {
  World& world = run->world;
  const Term zero = run->Number(0);
  const Term always = run->terms.Bool(true);
  if (pointee.pointer->extent == Type::kUnmodelled) {
    run->Doubt("a use of the input `" + pointee.name + "'");
    // It may be any function at all, but tests have only these.
    Value first = {zero, 0};
    for (const Type::Function& function : pointee.pointer->functions) {
      const auto known = world.code.callbacks.find(function.accessor);
      if (known == world.code.callbacks.end()) continue;
      const Value other = std::exchange(first, {zero, known->second});
      if (other.object != 0 || !pointee.pointer->non_null)
        Own(run->Spawn(always).bindings)[pointee.id] = other;
    }
    Own(run->state.bindings)[pointee.id] = first;
    return true;
  }
  std::vector<Choice> choices = {{{zero, pointee.id}, always}};
  const bool starts_fresh = StartsFresh(run, pointee, use);
  if (!pointee.pointer->non_null) {
    const Choice null = {
        {zero, 0},
        pointee.pointer->length.has_value() ? run->terms.IsZero(pointee.length) : always};
    choices.insert(starts_fresh ? choices.end() : choices.begin(), null);
  }
  // Sharing is tried only for a label's sake.
  if (world.ledger.open().any() && run->state.seed == nullptr) {
    for (const auto& [id, target] : Own(run->state.bindings)) {
      if (target.object != id) continue;
      world.ledger.NoteExposed(*run->Ahead());
      if (MayPointInto(&world, pointee, id))
        AddSharing(run, pointee, *world.inputs.Find(id), &choices);
    }
    for (ObjectId id = 1; id <= world.code.statics.size(); ++id) {
      if (MayPointInto(&world, pointee, id)) choices.push_back(IntoStatic(run, pointee, id));
    }
    if (MayBeErrno(world, pointee)) {
      choices.push_back({.target = {zero, kErrno}, .condition = always, .is_testable = false});
    }
  }
  const uint64_t depth_bound = run->BoundNow(SC_DEPTH);
  for (size_t i = 1; i < choices.size(); ++i) {
    Apply(&world, pointee, choices[i], depth_bound, &run->Spawn(choices[i].condition));
  }
  Apply(&world, pointee, choices[0], depth_bound, &run->state);
  if (!run->Assume(choices[0].condition)) return false;
  if (run->state.wait.has_value()) run->Suspend();
  return !run->is_over();
}

}  // namespace seacoral::symex
