#include "engine/pointers.h"

#include <algorithm>

#include "engine/binding.h"
#include "engine/memory.h"

namespace seacoral::symex {
namespace {

constexpr unsigned kAlignedBits = 4;

// Tests cannot choose an address, but they do get 16-byte alignment.
Term AddressOf(Run* run, ObjectId object) {
  Variables& variables = run->world.variables;
  const Term high = variables.Named(object, 0, (8 * run->pointer_size()) - kAlignedBits,
                                    {.kind = Role::Kind::kAddress, .object = object});
  const std::string* reason =
      variables.Text("it needs an unaligned address, which generated tests cannot arrange");
  return run->terms.Concat(
      high, variables.Unlike(run->terms.Constant(0, kAlignedBits), object, 0, reason));
}

// A number that was computed from one object's address points into that object.
Value Recover(Run* run, Term number) {
  ObjectId object = 0;
  for (const Term variable : run->terms.VariablesOf(number)) {
    const Role& role = run->world.variables.RoleOf(variable);
    if (role.kind != Role::Kind::kAddress) continue;
    if (object != 0) return {number, 0};
    object = role.object;
  }
  if (object == 0) return {number, 0};
  const Term address = AddressOf(run, object);
  return ResizePointer(run,
                       {run->terms.Sub(run->terms.Resize(number, address->width), address), object},
                       number->width);
}

std::optional<Value> Bound(Run* run, Value pointer, Use use) {
  const Input* pointee = PointeeNamed(&run->world, pointer.object);
  if (pointee == nullptr) return pointer;
  const std::shared_ptr<Bindings>& bindings = run->state.bindings;
  if ((bindings == nullptr || !bindings->contains(pointee->id)) && !Bind(run, *pointee, use))
    return std::nullopt;
  const Value target = ResizePointer(run, bindings->at(pointee->id), pointer.bits->width);
  return Value{run->terms.Add(target.bits, pointer.bits), target.object};
}

Term NumberOf(Run* run, Value bound) {
  if (bound.object == 0) return bound.bits;
  Terms& terms = run->terms;
  const Term address = AddressOf(run, bound.object);
  return terms.Resize(terms.Add(address, terms.Resize(bound.bits, address->width)),
                      bound.bits->width);
}

bool Coincide(const State& state, ObjectId a, ObjectId b) {
  const Block* block = BlockOf(state, a);
  return a == b || (block != nullptr && std::ranges::count(block->twins, b) > 0);
}

// Whether `a` is just past a variable or a block, and `b` at the start of what may follow it.
bool MayAbut(Run* run, Value a, Value b) {
  const Block* block = BlockOf(run->state, a.object);
  if (a.object >= kFirstInput && (block == nullptr || block->size == nullptr)) return false;
  const Term size =
      a.object < kFirstInput ? run->Number(run->world.code.object(a.object).size) : block->size;
  return run->Decide(run->terms.And(run->terms.Eq(ResizePointer(run, a, 64).bits, size),
                                    run->terms.IsZero(b.bits)));
}

// Whether the two are distinct in every call that this path stands for.
bool AreApart(Run* run, Value a, Value b) {
  World& world = run->world;
  // The address of an object that is gone may be used again.
  if (!IsLive(run->state, a.object) || !IsLive(run->state, b.object)) return false;
  if (PointeeNamed(&world, a.object) == nullptr) std::swap(a, b);
  const Input* pointee = PointeeNamed(&world, a.object);
  if (pointee == nullptr) {
    // The linker may give equal literals one address.
    const auto is_literal = [&](ObjectId id) {
      return id < kFirstInput && world.code.object(id).name.starts_with('.');
    };
    if (is_literal(a.object) && is_literal(b.object)) return false;
    // It may also give one place two names.
    const auto is_up_to_linker = [&](ObjectId id) {
      return id < kFirstInput && world.code.object(id).function < 0 &&
             !world.code.object(id).is_known;
    };
    if (std::max(a.object, b.object) < kFirstInput &&
        (is_up_to_linker(a.object) || is_up_to_linker(b.object))) {
      return false;
    }
    return !MayAbut(run, a, b) && !MayAbut(run, b, a);
  }
  if (b.object >= kFirstAllocated) return b.object != kErrno;
  const uint64_t size = world.unit.model.types[pointee->type].size;
  const bool was_indexed = b.object < kFirstInput && world.code.object(b.object).size >= 2 * size;
  return MayPointInto(&world, *pointee, b.object) && a.bits->is_false() &&
         (was_indexed || b.bits->is_false());
}

void DoubtApart(Run* run, Value a, Value b) {
  const std::string what = "a relation between pointers into different objects";
  run->Doubt(what);
  if (PointeeNamed(&run->world, a.object) != nullptr &&
      PointeeNamed(&run->world, b.object) != nullptr) {
    run->world.ledger.NoteOverlap(*run->Cut(what).reason);
  }
}

// Offsets order pointers, and none is NULL, only while no address has wrapped around.
void MindWrapping(Run* run, Value pointer) {
  constexpr uint64_t kLeastAddress = 4096;
  const uint64_t safe_span = uint64_t{1} << ((8 * run->pointer_size()) - 2);
  if (pointer.object == 0 || !run->world.code.pointers_may_wrap) return;
  Terms& terms = run->terms;
  const Term is_near =
      terms.Ult(terms.Add(pointer.bits, run->Number(kLeastAddress - 1)), run->Number(safe_span));
  if (run->state.path.Simplify(&terms, is_near)->is_true()) return;
  run->MayEnd(terms.Not(is_near), run->Cut("a comparison of a pointer that has wrapped around"));
}

}  // namespace

Value ResizePointer(Run* run, Value pointer, unsigned width) {
  const bool is_offset = pointer.object != 0 && width > pointer.bits->width;
  return {is_offset ? run->terms.Convert(Op::kSExt, pointer.bits, width)
                    : run->terms.Resize(pointer.bits, width),
          pointer.object};
}

std::optional<Value> Resolve(Run* run, Value pointer, Use use) {
  if (pointer.object != 0) return Bound(run, pointer, use);
  return pointer.bits->is_constant() ? pointer : Recover(run, pointer.bits);
}

std::optional<Term> ToNumber(Run* run, Value value) {
  if (value.object == 0) return value.bits;
  const std::optional<Value> bound = Bound(run, value, Use::kInspect);
  if (!bound.has_value()) return std::nullopt;
  return NumberOf(run, *bound);
}

std::optional<Term> ComparePointers(Run* run, Op op, Value a, Value b, bool as_pointers) {
  Terms& terms = run->terms;
  // Pointer arithmetic cannot wrap around, but arithmetic on addresses as integers can.
  const bool by_offset = as_pointers || op == Op::kEq;
  if (by_offset && a.object == b.object && op == Op::kEq) return terms.Eq(a.bits, b.bits);
  const std::optional<Value> left = Bound(run, a, Use::kInspect);
  const std::optional<Value> right = left.has_value() ? Bound(run, b, Use::kInspect) : std::nullopt;
  if (!left.has_value() || !right.has_value()) return std::nullopt;
  if (as_pointers) {
    MindWrapping(run, *left);
    MindWrapping(run, *right);
  }
  if (left->object != 0 && right->object != 0) {
    if (!Coincide(run->state, left->object, right->object)) {
      if (op != Op::kEq || !AreApart(run, *left, *right)) DoubtApart(run, *left, *right);
      return terms.Bool(op != Op::kEq && left->object < right->object);
    }
    if (by_offset) return terms.Binary(op == Op::kUlt ? Op::kSlt : op, left->bits, right->bits);
  } else if (left->object != right->object && op == Op::kEq) {
    const auto [pointer, number] =
        left->object != 0 ? std::pair(*left, *right) : std::pair(*right, *left);
    if (number.bits->is_false() && (as_pointers || pointer.bits->is_false()))
      return terms.Bool(false);
  }
  return terms.Binary(op, NumberOf(run, *left), NumberOf(run, *right));
}

std::optional<Value> PointerArithmetic(Run* run, Op op, Value a, Value b) {
  const auto offset = [&] { return run->terms.Binary(op, a.bits, b.bits); };
  if (b.object == 0 || (op == Op::kAdd && a.object == 0))
    return Value{offset(), a.object | b.object};
  if (op == Op::kSub && a.object == b.object) return Value{offset(), 0};
  const std::optional<Value> left = Bound(run, a, Use::kFollow);
  const std::optional<Value> right = left.has_value() ? Bound(run, b, Use::kFollow) : std::nullopt;
  if (!left.has_value() || !right.has_value()) return std::nullopt;
  if (op == Op::kSub && Coincide(run->state, left->object, right->object))
    return Value{run->terms.Sub(left->bits, right->bits), 0};
  if (left->object != 0 && right->object != 0) DoubtApart(run, *left, *right);
  return Value{run->terms.Binary(op, NumberOf(run, *left), NumberOf(run, *right)), 0};
}

}  // namespace seacoral::symex
