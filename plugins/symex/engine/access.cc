#include "engine/access.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/memory.h"
#include "engine/offset.h"
#include "engine/pointers.h"
#include "solver/operation.h"
#include "solver/walk.h"

namespace seacoral::symex {
namespace {

constexpr uint64_t kMostCases = 512;  // Of a symbolic offset, in one term.
constexpr uint64_t kLargestCopy = 1 << 20;
constexpr uint64_t kNear = 16;

uint64_t ElementSize(Run* run, const Input& input) {
  return run->world.unit.model.types[input.type].size;
}

bool IsData(Run* run, ObjectId object) {
  return IsLive(run->state, object) &&
         (object >= kFirstInput || run->world.code.object(object).function < 0);
}

bool Allows(Run* run, ObjectId object, Direction direction) {
  if (object == 0 || !IsData(run, object)) return false;
  return direction == Direction::kRead || object >= kFirstInput ||
         !run->world.code.object(object).is_constant || run->world.inputs.Find(object) != nullptr;
}

// Whether there may be memory, or a register, at an address that is a plain number. `pointer` is
// the same before it was resolved: an input that is NULL is never meant as an address.
bool MayBeFixedAddress(Run* run, Value pointer, Term address) {
  return !address->is_false() || run->world.code.null_may_be_valid ||
         (pointer.object == 0 && run->instruction().is_volatile);
}

// The bound that limits how far into this object a path goes for now.
std::optional<sc_bound_name> BoundOn(const Input* pointee) {
  if (pointee == nullptr || (!pointee->is_string() && pointee->length == nullptr))
    return std::nullopt;
  return pointee->is_string() ? SC_STRING_LENGTH : SC_ARRAY_LENGTH;
}

uint64_t BytesWithinBound(Run* run, const Input& pointee, sc_bound_name bound) {
  return (run->BoundNow(bound) + (pointee.is_string() ? 1 : 0)) * ElementSize(run, pointee);
}

// For a string that ends itself, this says nothing of what lies past the present bound.
Term Fits(Run* run, Value place, Term size) {
  Terms& terms = run->terms;
  Input* pointee = PointeeNamed(&run->world, place.object);
  const Term room = SizeOf(run, place.object);
  const Term end = terms.Add(place.bits, size);
  if (room != nullptr) {
    const bool has_length = pointee != nullptr && pointee->length != nullptr;
    const auto elements =
        has_length ? ElementsOf(run, place.bits, size, ElementSize(run, *pointee)) : std::nullopt;
    if (!has_length || !elements.has_value()) return FitsIn(run, place.bits, size, room);
    const Term ends_inside = pointee->is_string() ? terms.Ule(elements->last, pointee->length)
                                                  : terms.Ult(elements->last, pointee->length);
    return terms.And(terms.Not(terms.Slt(elements->first, run->Number(0))), ends_inside);
  }
  Term fits = FitsIn(run, place.bits, size, run->Number(kLargestObject));
  const uint64_t looked_at =
      std::min(absl::Uint128Low64(end->greatest), run->BoundNow(SC_STRING_LENGTH) + 2);
  for (uint64_t i = 0; i + 1 < looked_at; ++i) {
    const Term goes_on = terms.Not(terms.IsZero(run->world.inputs.ByteAt(pointee, i).cell.bits));
    if (run->state.seed != nullptr) ReadCell(&run->world, &run->state, place.object, i);
    fits = terms.And(fits, run->state.path.Simplify(
                               &terms, terms.Or(goes_on, terms.Ule(end, run->Number(i + 1)))));
  }
  return fits;
}

// Where the condition holds, an access outside the object says nothing of the real program: nobody
// stated that the object ends where we let it.
Term MayBeLarger(Run* run, Value place) {
  const Input* pointee = PointeeNamed(&run->world, place.object);
  const Block* block = BlockOf(run->state, place.object);
  if (pointee == nullptr) {
    return run->terms.Bool(place.object < kFirstInput &&
                           !run->world.code.object(place.object).is_known);
  }
  if (block != nullptr && block->is_shared) return run->terms.Bool(false);
  if (pointee->length == nullptr || pointee->is_string()) return run->terms.Bool(true);
  return pointee->pointer->length.has_value() ? run->terms.Bool(false)
                                              : run->terms.Slt(place.bits, run->Number(0));
}

Ending RunsOff(Run* run, ObjectId object) {
  const Input* input = run->world.inputs.Find(object);
  const std::string& name = input != nullptr ? input->name : run->world.code.object(object).name;
  Ending ending = run->CutFor(run->world.variables.Text(
      run->Obstacle("an access") + " that may go outside what tests give `" + name + "'"));
  ending.may_be_finding = true;
  return ending;
}

bool KeepToBound(Run* run, Value place, Term size) {
  const Input* pointee = PointeeNamed(&run->world, place.object);
  const std::optional<sc_bound_name> bound = BoundOn(pointee);
  if (!bound.has_value()) return true;
  const Term within =
      FitsIn(run, place.bits, size, run->Number(BytesWithinBound(run, *pointee, *bound)));
  return run->KeepWithin(within, *bound, run->BoundNow(*bound) + 1);
}

// The values that a checked offset can have; none if they are too many.
std::vector<uint64_t> CasesOf(Run* run, Value place, uint64_t size) {
  const Input* pointee = PointeeNamed(&run->world, place.object);
  const std::optional<sc_bound_name> bound = BoundOn(pointee);
  const uint64_t room = bound.has_value() ? BytesWithinBound(run, *pointee, *bound)
                                          : absl::Uint128Low64(SizeOf(run, place.object)->greatest);
  const uint64_t last = std::min(absl::Uint128Low64(place.bits->greatest), room - size);
  const Lattice lattice = LatticeOf(place.bits);
  const auto stride = static_cast<int64_t>(std::max<uint64_t>(lattice.stride, 1));
  const uint64_t least = absl::Uint128Low64(place.bits->least);
  const uint64_t first =
      least + (((static_cast<int64_t>(lattice.first - least) % stride) + stride) % stride);
  if (first > last || (last - first) / stride >= kMostCases) return {};
  std::vector<uint64_t> cases;
  Term is_listed = run->terms.Bool(std::has_single_bit(static_cast<uint64_t>(stride)) ||
                                   IndexedOf(run, place.bits).stride == lattice.stride);
  for (uint64_t offset = first; offset <= last; offset += stride) {
    cases.push_back(offset);
    if (!is_listed->is_true())
      is_listed = run->terms.Or(is_listed, run->terms.Eq(place.bits, run->Number(offset)));
  }
  // A product that wraps around can land between the cases.
  if (!run->state.model.Satisfies(is_listed)) return {};
  run->Decide(is_listed);
  return cases;
}

// The plain numbers at each of these offsets; none if any is a pointer.
std::vector<Term> NumbersAt(Run* run, ObjectId object, const std::vector<uint64_t>& cases,
                            uint64_t size) {
  std::vector<Term> numbers;
  for (const uint64_t offset : cases) {
    const std::optional<Value> value =
        Assemble(&run->terms, ReadCells(&run->world, &run->state, object, offset, size));
    if (!value.has_value() || value->object != 0) return {};
    numbers.push_back(value->bits);
  }
  return numbers;
}

// A union's bytes are plain numbers until the code reads a pointer from them, or from a copy.
std::optional<Value> PointerInUnion(Run* run, Term number) {
  Inputs& inputs = run->world.inputs;
  const auto [input, offset] = inputs.UnionWith(number);
  if (input == nullptr) return std::nullopt;
  std::vector<Leaf> members = inputs.LeavesAt(*input, offset);
  std::erase_if(members, [&, at = offset](const Leaf& leaf) {
    return leaf.offset() != at || inputs.model().types[leaf.type].kind != Type::kPointer;
  });
  if (members.empty()) return std::nullopt;
  const Term choice = run->world.variables.Named(input->id, offset + 1, 16, {});
  size_t member = 0;
  while (member + 1 < members.size() &&
         !run->Decide(run->terms.Eq(choice, run->terms.Like(choice, member))))
    ++member;
  return Value{run->Number(0), inputs.PointeeOf(input, members[member]).id};
}

std::optional<Value> LoadAt(Run* run, ObjectId object, uint64_t offset, uint64_t size,
                            bool is_pointer) {
  Cells cells = ReadCells(&run->world, &run->state, object, offset, size);
  if (const std::optional<Value> whole = Assemble(&run->terms, cells)) {
    if (!is_pointer || whole->object != 0 || whole->bits->is_constant()) return whole;
    return PointerInUnion(run, whole->bits).value_or(*whole);
  }
  for (Cell& cell : cells) {
    const std::optional<Term> number = ToNumber(run, {cell.bits, cell.object});
    if (!number.has_value()) return std::nullopt;
    cell = {*number, 0, cell.byte};
  }
  return Assemble(&run->terms, cells);
}

std::optional<uint64_t> CountOf(Run* run, Term size) {
  const uint64_t count = run->Enumerate(size);
  if (count <= kLargestCopy) return count;
  run->End(run->Cut("a copy of more than a megabyte"));
  return std::nullopt;
}

// When the bits come from a NaN that an operation made, moved about but not computed with.
Term HoldsComputedNan(Terms& terms, Term bits) {
  absl::flat_hash_map<Term, Term> known;
  const auto is_done = [&](Term term) {
    const Op op = term->op;
    const bool moves = op == Op::kExtract || op == Op::kConcat || op == Op::kIte ||
                       op == Op::kAnd || op == Op::kOr || op == Op::kXor;
    return !term->has_float || !moves || known.contains(term);
  };
  const auto of = [&](Term term) {
    if (term != nullptr && GivesFloat(term->op)) return terms.Unary(Op::kFIsNan, term);
    const auto found = known.find(term);
    return found != known.end() ? found->second : terms.Bool(false);
  };
  WalkUp(bits, is_done, [&](Term term) {
    const auto [a, b, c] = term->operands;
    const Term first = of(term->op == Op::kIte ? b : a);
    const Term holds = term->op == Op::kIte ? terms.Ite(a, first, of(c)) : terms.Or(first, of(b));
    known.emplace(term, holds);
  });
  return of(bits);
}

}  // namespace

void MindNan(Run* run, Term bits) {
  if (!bits->has_float) return;
  const Term is_nan = run->state.path.Simplify(&run->terms, HoldsComputedNan(run->terms, bits));
  if (!is_nan->is_false()) run->MayEnd(is_nan, run->Cut("the bits of a computed NaN"));
}

Term SizeOf(Run* run, ObjectId object) {
  Terms& terms = run->terms;
  if (object >= kFirstAllocated) return run->state.blocks.at(object)->size;
  if (object < kFirstInput) return run->Number(run->world.code.object(object).size);
  const Input& input = *run->world.inputs.Find(object);
  const uint64_t each = ElementSize(run, input);
  if (input.length == nullptr)
    return input.is_string() ? nullptr : run->Number(input.count() * each);
  const Term most = run->Number(kLargestObject / each);
  const Term count = terms.Ite(terms.Ult(input.length, most), input.length, most);
  return terms.Binary(Op::kMul, terms.Add(count, run->Number(input.is_string() ? 1 : 0)),
                      run->Number(each));
}

Term IsInside(Run* run, Value place, Term size) {
  Terms& terms = run->terms;
  if (place.object == 0 && (!place.bits->is_false() || run->world.code.null_may_be_valid))
    run->Doubt("a pointer made from a number");
  if (place.object == 0 || !IsData(run, place.object)) return terms.Bool(false);
  const Term fits = Fits(run, place, size);
  const Term is_unsure = terms.And(terms.Not(fits), MayBeLarger(run, place));
  if (!is_unsure->is_false()) {
    Ending cut = RunsOff(run, place.object);
    cut.may_be_finding = false;
    cut.ahead = run->world.reach.NextFrom(run->frame().pc);
    run->MayEnd(is_unsure, cut);
  }
  return fits;
}

std::optional<Term> FailsCheck(Run* run, Value place, Term size, Direction direction) {
  Terms& terms = run->terms;
  if (!Allows(run, place.object, direction)) return terms.Bool(true);
  place.bits = SimplifyOffset(run, place.bits);
  const Term strays = terms.Not(Fits(run, place, size));
  if (SizeOf(run, place.object) != nullptr) return strays;
  // The string may end anywhere past the bound, so such a path must wait before it meets a label.
  const Input& text = *PointeeNamed(&run->world, place.object);
  const Term within =
      FitsIn(run, place.bits, size, run->Number(BytesWithinBound(run, text, SC_STRING_LENGTH)));
  const uint64_t needs = run->BoundNow(SC_STRING_LENGTH) + 1;
  if (!run->KeepWithin(terms.Or(strays, within), SC_STRING_LENGTH, needs)) return std::nullopt;
  return strays;
}

std::optional<Value> Check(Run* run, Value pointer, Term size, Direction direction) {
  Terms& terms = run->terms;
  std::optional<Value> place = Resolve(run, pointer, Use::kFollow);
  if (!place.has_value()) return std::nullopt;
  place->bits = SimplifyOffset(run, place->bits);
  if (place->object == 0 && MayBeFixedAddress(run, pointer, place->bits)) {
    Ending cut = run->Cut("an access at an address that is not known");
    cut.may_be_finding = true;
    run->End(cut);
    return std::nullopt;
  }
  if (!Allows(run, place->object, direction)) {
    run->End(run->Fault());
    return std::nullopt;
  }
  if (direction == Direction::kWrite && place->object < kFirstInput &&
      run->world.code.object(place->object).may_overlap) {
    run->Doubt("a write to `" + run->world.code.object(place->object).name +
               "', where the linker may put another variable,");
  }
  if (direction == Direction::kRead && HasDoubtfulPointers(&run->world, place->object)) {
    run->Doubt("what earlier calls may leave in `" + run->world.code.object(place->object).name +
               "'");
  }
  const Term fits = Fits(run, *place, size);
  if (!fits->is_true() && !run->state.path.Simplify(&terms, fits)->is_true()) {
    const Term room = SizeOf(run, place->object);
    const Input* pointee = PointeeNamed(&run->world, place->object);
    const Term near = run->Number(
        pointee != nullptr ? ElementSize(run, *pointee)
                           : std::clamp<uint64_t>(absl::Uint128Low64(size->least), 1, kNear));
    // A far access may land in another object, where no sanitizer sees it.
    const Term hint =
        room == nullptr ? nullptr
                        : terms.Or(Fits(run, {terms.Sub(place->bits, near), place->object}, size),
                                   Fits(run, {terms.Add(place->bits, near), place->object}, size));
    const Term is_unsure = MayBeLarger(run, *place);
    for (const bool unsure : {false, true}) {
      const Term condition = terms.And(terms.Not(fits), unsure ? is_unsure : terms.Not(is_unsure));
      if (condition->is_false()) continue;
      Ending ending = unsure ? RunsOff(run, place->object) : run->Fault();
      ending.hint = hint;
      run->MayEnd(condition, ending);
    }
    if (!run->Assume(fits)) return std::nullopt;
  }
  return KeepToBound(run, *place, size) ? place : std::nullopt;
}

std::optional<Value> Load(Run* run, Value pointer, unsigned width, bool is_pointer) {
  Terms& terms = run->terms;
  const uint64_t size = (width + 7) / 8;
  const std::optional<Value> place = Check(run, pointer, run->Number(size), Direction::kRead);
  if (!place.has_value()) return std::nullopt;
  const Term offset = place->bits;
  const std::vector<uint64_t> cases =
      offset->is_constant() || is_pointer ? std::vector<uint64_t>() : CasesOf(run, *place, size);
  const std::vector<Term> numbers = NumbersAt(run, place->object, cases, size);
  if (numbers.empty()) {
    std::optional<Value> value =
        LoadAt(run, place->object, EnumerateOffset(run, offset), size, is_pointer);
    if (value.has_value()) value->bits = terms.Resize(value->bits, width);
    return value;
  }
  Term value = numbers.back();
  for (size_t i = cases.size() - 1; i-- > 0;) {
    if (numbers[i] != numbers[i + 1])
      value =
          terms.Ite(FitsIn(run, offset, run->Number(0), run->Number(cases[i])), numbers[i], value);
  }
  return Value{terms.Resize(value, width), 0};
}

bool Store(Run* run, Value pointer, Value value) {
  Terms& terms = run->terms;
  const uint64_t size = (value.bits->width + 7U) / 8;
  const std::optional<Value> place = Check(run, pointer, run->Number(size), Direction::kWrite);
  if (!place.has_value()) return false;
  const Term offset = place->bits;
  const std::vector<uint64_t> cases = offset->is_constant() || value.object != 0
                                          ? std::vector<uint64_t>()
                                          : CasesOf(run, *place, size);
  if (NumbersAt(run, place->object, cases, size).empty()) {
    WriteValue(&run->world, &run->state, place->object, EnumerateOffset(run, offset), value);
    return true;
  }
  for (const uint64_t at : cases) {
    const Term old = NumbersAt(run, place->object, {at}, size)[0];
    const Term now =
        terms.Ite(terms.Eq(offset, run->Number(at)), terms.Resize(value.bits, old->width), old);
    WriteValue(&run->world, &run->state, place->object, at, {now, 0});
  }
  return true;
}

bool Copy(Run* run, Value to, Value from, Term size, bool may_overlap) {
  if (run->Decide(run->terms.IsZero(size))) return true;
  const std::optional<Value> source = Check(run, from, size, Direction::kRead);
  const std::optional<Value> target =
      source.has_value() ? Check(run, to, size, Direction::kWrite) : std::nullopt;
  const std::optional<uint64_t> count = target.has_value() ? CountOf(run, size) : std::nullopt;
  if (!source.has_value() || !target.has_value() || !count.has_value()) return false;
  const uint64_t begin = EnumerateOffset(run, source->bits);
  const uint64_t end = EnumerateOffset(run, target->bits);
  const uint64_t gap = std::max(begin, end) - std::min(begin, end);
  if (!may_overlap && source->object == target->object && gap > 0 && gap < *count) {
    run->End(run->Fault());
    return false;
  }
  WriteCells(&run->state, target->object, end,
             ReadCells(&run->world, &run->state, source->object, begin, *count));
  return true;
}

bool Fill(Run* run, Value to, Term byte, Term size) {
  if (run->Decide(run->terms.IsZero(size))) return true;
  const std::optional<Value> target = Check(run, to, size, Direction::kWrite);
  if (!target.has_value()) return false;
  Block& block = Own(run->state.blocks[target->object]);
  if (target->bits->is_false() && size == SizeOf(run, target->object) && block.twins.empty()) {
    block.fill = byte;
    block.pages.clear();
    return true;
  }
  const std::optional<uint64_t> count = CountOf(run, size);
  if (!count.has_value()) return false;
  WriteCells(&run->state, target->object, EnumerateOffset(run, target->bits),
             Cells(*count, {byte}));
  return true;
}

}  // namespace seacoral::symex
