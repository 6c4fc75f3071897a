#include "engine/faults.h"

#include "engine/access.h"
#include "engine/binding.h"
#include "engine/memory.h"
#include "engine/offset.h"
#include "engine/pointers.h"

namespace seacoral::symex {
namespace {

uint64_t Known(Value argument) { return absl::Uint128Low64(argument.bits->least); }

Term IsMisaligned(Run* run, Value place, uint64_t alignment) {
  Terms& terms = run->terms;
  const Term is_off =
      terms.Not(terms.IsZero(terms.Binary(Op::kAnd, place.bits, run->Number(alignment - 1))));
  const Input* input = PointeeNamed(&run->world, place.object);
  if (input == nullptr || alignment == 1 ||
      run->world.unit.model.types[input->type].alignment >= alignment) {
    return is_off;
  }
  return terms.Or(is_off, run->Unlike(terms.Bool(false), "an input that is not aligned"));
}

std::optional<Value> SetInScope(Run* run, Value variable, bool is_in_scope) {
  Own(run->state.blocks[variable.object]).is_freed = !is_in_scope;
  return Value();
}

}  // namespace

std::optional<Value> MayFault(Run* run, const std::vector<Value>& arguments) {
  Terms& terms = run->terms;
  const std::optional<Value> base = Resolve(run, arguments[0], Use::kFollow);
  if (!base.has_value()) return std::nullopt;
  if (base->object == 0) return Value{terms.Constant(1, 32), 0};
  if (const Input* input = PointeeNamed(&run->world, base->object);
      input != nullptr && input->length == nullptr &&
      (input->pointer->is_inferred || input->pointer->is_retyped ||
       run->world.unit.model.types[input->type].is_enlarged)) {
    run->Doubt("an access through `" + input->name + "', whose size is a guess,");
  }
  const Term index = arguments[1].bits;
  const Term stride = arguments[2].bits;
  const Term size = arguments[4].bits;
  Term faults = terms.Binary(Op::kSMulOverflows, index, stride);
  if (stride->is_constant() && !stride->is_false()) {
    // Split as the access will, so that the rest can be asked of the index and not of a product.
    const Term scales = ScalesExactly(run, index, Known(arguments[2]));
    if (!run->Decide(scales)) return Value{terms.Constant(1, 32), 0};
    faults = terms.Bool(false);
  }
  const Value place = {terms.Add(base->bits, terms.Binary(Op::kMul, index, stride)), base->object};
  if (!size->is_false()) {
    const std::optional<Term> fails =
        FailsCheck(run, {terms.Add(place.bits, arguments[3].bits), place.object}, size,
                   Known(arguments[6]) != 0 ? Direction::kWrite : Direction::kRead);
    if (!fails.has_value()) return std::nullopt;
    faults = terms.Or(faults, *fails);
  }
  return Value{terms.Resize(terms.Or(faults, IsMisaligned(run, place, Known(arguments[5]))), 32),
               0};
}

std::optional<Value> EnterScope(Run* run, const std::vector<Value>& arguments) {
  return SetInScope(run, arguments[0], true);
}

std::optional<Value> LeaveScope(Run* run, const std::vector<Value>& arguments) {
  return SetInScope(run, arguments[0], false);
}

}  // namespace seacoral::symex
