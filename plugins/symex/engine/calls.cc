#include "engine/calls.h"

#include <algorithm>

#include "engine/access.h"
#include "engine/library.h"
#include "engine/memory.h"
#include "engine/pointers.h"

namespace seacoral::symex {
namespace {

constexpr size_t kMostFrames = 4096;

// The first objects of every run, after errno.
constexpr ObjectId kArguments = kFirstAllocated + 1;
constexpr ObjectId kResult = kFirstAllocated + 2;
constexpr ObjectId kFixtureResult = kFirstAllocated + 3;

bool HaveWidths(absl::Span<const Value> values, const std::vector<uint8_t>& widths) {
  return values.size() >= widths.size() &&
         std::ranges::equal(values.first(widths.size()), widths, {},
                            [](const Value& value) { return value.bits->width; });
}

Frame& Push(Run* run, int32_t index, const LabelSet* after_return) {
  const Function& function = run->world.code.functions[index];
  run->state.frames.push_back(
      std::make_shared<Frame>(Frame{.function = static_cast<uint32_t>(index),
                                    .pc = function.begin,
                                    .after_return = after_return,
                                    .registers = std::vector<Value>(function.registers),
                                    .serial = run->state.steps}));
  return *run->state.frames.back();
}

void StartPhase(Run* run, sc_phase phase) {
  const Code& code = run->world.code;
  Reach& reach = run->world.reach;
  const std::array callers = {code.init, code.entry, code.oracle};
  run->state.phase = phase;
  Frame& frame = Push(
      run, callers[phase],
      phase == SC_INIT ? reach.From(code.functions[code.entry].begin, reach.none()) : reach.none());
  frame.registers[0] = {run->Number(0), kArguments};
  frame.registers[1] = {run->Number(0), phase == SC_CALL ? kResult : kFixtureResult};
}

void EndPhase(Run* run) {
  if (run->state.phase == SC_INIT) return StartPhase(run, SC_CALL);
  if (run->state.phase == SC_CALL && run->world.code.oracle >= 0) return StartPhase(run, SC_ORACLE);
  run->End({});
}

// Checked at the caller's return, which can be repeated.
bool OraclePasses(Run* run) {
  const std::optional<Value> answer =
      Load(run, {run->Number(0), kFixtureResult}, 8 * run->world.unit.oracle.result_size, false);
  Ending failure = run->Fault();
  failure.may_be_finding = run->world.unit.seek_oracle_failures;
  return answer.has_value() &&
         run->Require(run->terms.Not(run->terms.IsZero(answer->bits)), failure);
}

// The bytes of each argument that is passed as a copy.
std::optional<std::vector<Cells>> ReadCopies(Run* run, const std::vector<Value>& arguments) {
  const std::vector<int64_t>& sizes = run->instruction().numbers;
  std::vector<Cells> copies(sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] == 0) continue;
    const std::optional<Value> place =
        Check(run, arguments[i], run->Number(sizes[i]), Direction::kRead);
    if (!place.has_value()) return std::nullopt;
    copies[i] =
        ReadCells(&run->world, &run->state, place->object, run->Enumerate(place->bits), sizes[i]);
  }
  return copies;
}

void Enter(Run* run, int32_t index, const std::vector<Value>& arguments) {
  const Function& function = run->world.code.functions[index];
  State& state = run->state;
  if (!HaveWidths(arguments, function.parameters))
    return run->End(run->Cut("a call whose arguments do not fit `" + function.name + "'"));
  if (state.frames.size() >= kMostFrames) return run->End(run->Cut("recursion this deep"));
  const auto copies = ReadCopies(run, arguments);
  if (!copies.has_value()) return;

  Frame& frame =
      Push(run, index, run->world.reach.From(run->frame().pc + 1, run->frame().after_return));
  const auto allocate = [&](uint64_t size) {
    return frame.locals.emplace_back(Allocate(&state, {.size = run->Number(size)}));
  };
  const auto copy = [&](size_t argument, ObjectId to, uint64_t offset) {
    WriteCells(&state, to, offset, (*copies)[argument]);
  };
  const auto is_copy = [&](size_t argument) {
    return argument < copies->size() && !(*copies)[argument].empty();
  };
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    frame.registers[i] =
        is_copy(i) ? Value{run->Number(0), allocate((*copies)[i].size())} : arguments[i];
    if (is_copy(i)) copy(i, frame.registers[i].object, 0);
  }
  if (!function.is_variadic) return;
  frame.variadic = allocate(0);
  const uint64_t slot = run->pointer_size();
  uint64_t offset = 0;
  for (size_t i = function.parameters.size(); i < arguments.size(); ++i) {
    const uint64_t size = is_copy(i) ? (*copies)[i].size() : (arguments[i].bits->width + 7U) / 8;
    if (is_copy(i)) {
      copy(i, frame.variadic, offset);
    } else {
      if (size > 8 && slot == 8) offset = (offset + 15) / 16 * 16;
      WriteValue(&run->world, &state, frame.variadic, offset, arguments[i]);
    }
    offset += (size + slot - 1) / slot * slot;
  }
  Own(state.blocks[frame.variadic]).size = run->Number(offset);
}

}  // namespace

void Complete(Run* run, absl::Span<const Value> results) {
  const int32_t first = run->instruction().result;
  Frame& frame = Own(run->state.frames.back());
  for (size_t i = 0; i < results.size(); ++i) frame.registers[first + i] = results[i];
  ++frame.pc;
}

void StartRun(Run* run) {
  const UnitCode& unit = run->world.unit;
  const auto count = static_cast<uint32_t>(unit.model.parameters.size());
  const uint64_t size = run->pointer_size();
  StartLibrary(run);
  Allocate(&run->state, {.size = run->Number(size * (count + 1))});
  Allocate(&run->state, {.size = run->Number(unit.entry.result_size)});
  Allocate(&run->state,
           {.size = run->Number(std::max(unit.init.result_size, unit.oracle.result_size))});
  for (uint32_t i = 0; i <= count; ++i) {
    WriteValue(
        &run->world, &run->state, kArguments, size * i,
        {run->terms.Constant(0, 8 * size), i < count ? run->world.inputs.parameter(i) : kResult});
  }
  StartPhase(run, run->world.code.init >= 0 ? SC_INIT : SC_CALL);
  if (run->world.code.has_constructors) run->Doubt("a constructor function");
}

void Call(Run* run, Value callee, const std::vector<Value>& arguments) {
  const std::optional<Value> target = Resolve(run, callee, Use::kFollow);
  if (!target.has_value()) return;
  const Code& code = run->world.code;
  const int32_t index = target->object != 0 && target->object < kFirstInput
                            ? code.object(target->object).function
                            : -1;
  if (target->object == 0 && target->bits->is_false()) return run->End(run->Fault());
  if (index < 0 || !target->bits->is_false())
    return run->End(run->Cut("a call through a pointer that is not known"));
  if (code.functions[index].is_defined) return Enter(run, index, arguments);
  if (const auto results = CallLibrary(run, code.functions[index].name, arguments))
    Complete(run, *results);
}

void Return(Run* run, const std::vector<Value>& results) {
  State& state = run->state;
  const size_t depth = state.frames.size();
  if (depth == 1 && state.phase == SC_ORACLE && !OraclePasses(run)) return;
  const std::vector<uint8_t>* widths =
      depth > 1 ? &run->world.code.instructions[state.frames[depth - 2]->pc].widths : nullptr;
  if (widths != nullptr && !HaveWidths(results, *widths))
    return run->End(run->Cut("a result that does not fit its call"));
  for (const ObjectId local : run->frame().locals) state.blocks.erase(local);
  state.frames.pop_back();
  if (widths == nullptr) return EndPhase(run);
  Complete(run, absl::MakeConstSpan(results).first(widths->size()));
}

}  // namespace seacoral::symex
