#include "engine/interpreter.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "engine/access.h"
#include "engine/calls.h"
#include "engine/memory.h"
#include "engine/merge.h"
#include "engine/offset.h"
#include "engine/pointers.h"

namespace seacoral::symex {
namespace {

using Kind = Instruction::Kind;

constexpr uint64_t kStepsPerTurn = 20000;
constexpr size_t kSpawnsPerTurn = 256;
constexpr uint64_t kMostSteps = 20'000'000;
constexpr size_t kMostReunited = 24;
constexpr Pc kNoJoin = UINT32_MAX;
// Questions about merged paths are harder, so merging waits until a branch keeps coming back.
constexpr uint8_t kForksBeforeMerging = 3;

class Interpreter {
 public:
  Interpreter(World* world, State* state, std::vector<State>* spawned)
      : run_(world, state, spawned),
        world_(*world),
        terms_(world->terms),
        state_(*state),
        spawned_(*spawned) {}

  // Returns whether the state has arrived at `join`. Otherwise it has been spawned, or is gone.
  bool RunUntil(Pc join) {
    const uint64_t turn_ends = state_.steps + kStepsPerTurn;
    while (!run_.is_over() && run_.frame().pc != join) {
      if (join == kNoJoin && (state_.steps >= turn_ends || spawned_.size() >= kSpawnsPerTurn)) {
        state_.steps < kMostSteps ? run_.Suspend() : run_.End(run_.Cut("a path this long"));
        break;
      }
      ++state_.steps;
      ++world_.steps;
      Step(run_.instruction());
    }
    return !run_.is_over();
  }

 private:
  Value Get(const State& state, Operand operand) const {
    return operand < 0 ? world_.constants[~operand] : state.frames.back()->registers[operand];
  }
  Value Get(const Instruction& instruction, size_t index) const {
    return Get(state_, instruction.operands[index]);
  }

  std::vector<Value> GetFrom(const Instruction& instruction, size_t first) const {
    std::vector<Value> values;
    values.reserve(instruction.operands.size());
    for (size_t i = first; i < instruction.operands.size(); ++i)
      values.push_back(Get(instruction, i));
    return values;
  }

  std::optional<Term> Number(const Instruction& instruction, size_t index) {
    const Value value = Get(instruction, index);
    return value.object == 0 ? value.bits : ToNumber(&run_, value);
  }

  void Yield(Value value) { Complete(&run_, {value}); }
  void Yield(std::optional<Value> value) {
    if (value.has_value()) Yield(*value);
  }

  void Step(const Instruction& instruction) {
    switch (instruction.kind) {
      case Kind::kBinary:
      case Kind::kCompare:
        return Yield(Binary(instruction));
      case Kind::kUnary:
      case Kind::kConvert:
      case Kind::kFloatBits:
        return Yield(Unary(instruction));
      case Kind::kResizePointer:
        return Yield(ResizePointer(&run_, Get(instruction, 0), instruction.widths[0]));
      case Kind::kSelect:
        return Yield(Select(instruction));
      case Kind::kAddress:
        return Yield(Address(instruction));
      case Kind::kAlloca:
        return Yield(Alloca(instruction));
      case Kind::kLoad:
        return Yield(Read(instruction));
      case Kind::kStore:
        if (Store(&run_, Displaced(instruction), Get(instruction, 1))) Complete(&run_, {});
        return;
      case Kind::kCall:
        return Call(&run_, Get(instruction, 0), GetFrom(instruction, 1));
      case Kind::kReturn:
        return Return(&run_, GetFrom(instruction, 0));
      case Kind::kJump:
        return Follow(instruction.edges[0], &state_);
      case Kind::kBranch:
      case Kind::kSwitch:
        return Branch(instruction);
      case Kind::kCheck:
        if (Get(instruction, 0).bits->is_true() ||
            run_.Require(Get(instruction, 0).bits,
                         instruction.is_of_bounds ? BadAddress(false) : run_.Fault()))
          Complete(&run_, {});
        return;
      case Kind::kLabel:
        return Label(instruction);
      case Kind::kUnset:
      case Kind::kUnmodelled:
        return Guess(instruction);
      case Kind::kUnreachable:
        return run_.End(run_.Fault());
    }
  }

  std::optional<Value> Binary(const Instruction& instruction) {
    const Value a = Get(instruction, 0);
    const Value b = Get(instruction, 1);
    const Op op = instruction.op;
    if ((a.object | b.object) == 0) return Value{terms_.Binary(op, a.bits, b.bits), 0};
    if (op == Op::kAdd || op == Op::kSub) return PointerArithmetic(&run_, op, a, b);
    std::optional<Term> result;
    if (instruction.kind == Kind::kCompare) {
      result = ComparePointers(&run_, op, a, b, instruction.is_pointer);
    } else if (const std::optional<Term> left = Number(instruction, 0)) {
      if (const std::optional<Term> right = Number(instruction, 1))
        result = terms_.Binary(op, *left, *right);
    }
    return result.has_value() ? std::optional(Value{*result, 0}) : std::nullopt;
  }

  std::optional<Value> Unary(const Instruction& instruction) {
    const std::optional<Term> operand = Number(instruction, 0);
    if (!operand.has_value()) return std::nullopt;
    if (instruction.kind == Kind::kUnary) return Value{terms_.Unary(instruction.op, *operand), 0};
    if (instruction.kind == Kind::kFloatBits) {
      MindNan(&run_, *operand);
      return Value{*operand, 0};
    }
    const unsigned width = instruction.widths[0];
    return Value{instruction.op == Op::kExtract ? terms_.Extract(*operand, 0, width)
                                                : terms_.Convert(instruction.op, *operand, width),
                 0};
  }

  Value Select(const Instruction& instruction) {
    const Term condition = Get(instruction, 0).bits;
    const Value a = Get(instruction, 1);
    const Value b = Get(instruction, 2);
    if (a.object == b.object) return {terms_.Ite(condition, a.bits, b.bits), a.object};
    return run_.Decide(condition) ? a : b;
  }

  // For a null pointer. An input that is NULL is never meant as an address.
  bool MayBeBaseOfRegisters(Value pointer) const {
    return world_.code.null_may_be_valid ||
           (pointer.object == 0 && world_.code.has_volatile_accesses);
  }

  // Arithmetic that leaves its array, or starts from NULL, is a fault only where C leaves it
  // undefined.
  Ending BadAddress(bool may_be_meant) {
    if (!may_be_meant && !world_.code.pointers_may_wrap) return run_.Fault();
    Ending cut = run_.Cut("pointer arithmetic that wraps around or starts from address zero");
    cut.may_be_finding = true;
    return cut;
  }

  std::optional<Value> Address(const Instruction& instruction) {
    const std::optional<Value> base = Resolve(&run_, Get(instruction, 0), Use::kFollow);
    if (!base.has_value()) return std::nullopt;
    Term step = run_.Number(instruction.number);
    for (size_t i = 1; i < instruction.operands.size(); ++i) {
      const std::optional<Term> index = Number(instruction, i);
      if (!index.has_value()) return std::nullopt;
      const uint64_t stride = instruction.numbers[i - 1];
      const Term fits = ScalesExactly(&run_, *index, stride);
      if (!fits->is_true() && !run_.Require(fits, BadAddress(false))) return std::nullopt;
      step = terms_.Add(step, terms_.Binary(Op::kMul, *index, run_.Number(stride)));
    }
    const bool is_null = base->object == 0 && base->bits->is_false();
    if (is_null && !run_.Require(instruction.is_member ? terms_.Bool(false) : terms_.IsZero(step),
                                 BadAddress(MayBeBaseOfRegisters(Get(instruction, 0))))) {
      return std::nullopt;
    }
    return Value{terms_.Add(base->bits, step), base->object};
  }

  std::optional<Value> Alloca(const Instruction& instruction) {
    constexpr uint64_t kModestSize = 1 << 16;
    const std::optional<Term> size = Number(instruction, 0);
    if (!size.has_value()) return std::nullopt;
    if (!(*size)->is_constant())
      state_.wishes.push_back(terms_.Ule(*size, run_.Number(kModestSize)));
    return Value{run_.Number(0),
                 Own(state_.frames.back()).locals.emplace_back(Allocate(&state_, {.size = *size}))};
  }

  Value Displaced(const Instruction& instruction) {
    Value pointer = Get(instruction, 0);
    if (instruction.number != 0)
      pointer.bits = terms_.Add(pointer.bits, run_.Number(instruction.number));
    return pointer;
  }

  std::optional<Value> Read(const Instruction& instruction) {
    std::optional<Value> value =
        Load(&run_, Displaced(instruction), instruction.widths[0], instruction.is_pointer);
    if (!value.has_value()) return value;
    if (instruction.is_integer) MindNan(&run_, value->bits);
    if (!instruction.is_volatile) return value;
    if (value->object == 0)
      return Value{run_.Unlike(value->bits, "a volatile to change by itself"), 0};
    run_.Doubt("a volatile pointer");
    return value;
  }

  void Guess(const Instruction& instruction) {
    if (!instruction.edges.empty()) return run_.End(run_.Cut(instruction.text));
    if (instruction.kind == Kind::kUnmodelled) run_.Doubt(instruction.text);
    std::vector<Value> values;
    values.reserve(instruction.widths.size());
    for (const uint8_t width : instruction.widths) {
      const Term pattern =
          terms_.Constant(absl::MakeUint128(0xAAAAAAAAAAAAAAAA, 0xAAAAAAAAAAAAAAAA), width);
      const std::string* unset =
          world_.variables.Text("it needs a particular value in a variable that was never set");
      values.push_back({instruction.kind == Kind::kUnset
                            ? world_.variables.Unlike(pattern, 0, state_.unknowns++, unset)
                            : run_.AnyValue(width),
                        0});
    }
    Complete(&run_, values);
  }

  void Label(const Instruction& instruction) {
    for (size_t side = 0; side < 2 && state_.phase == SC_CALL; ++side) {
      const auto label = static_cast<uint32_t>(instruction.numbers[side]);
      if (!world_.ledger.open()[label]) continue;
      const Term holds =
          side == 0 ? Get(instruction, 0).bits : terms_.Not(Get(instruction, 0).bits);
      const Term known = state_.path.Simplify(&terms_, holds);
      if (known->is_false()) continue;
      const Term condition = known->is_true() ? known : holds;
      const auto earlier = std::ranges::find(state_.met, label, &Met::label);
      if (earlier == state_.met.end()) {
        state_.met.push_back({label, condition, condition->is_true()});
      } else {
        earlier->condition = terms_.Or(earlier->condition, condition);
      }
    }
    Complete(&run_, {});
  }

  void Follow(const Edge& edge, State* state) const {
    absl::InlinedVector<Value, 8> values;
    for (const auto& [to, from] : edge.moves) values.push_back(Get(*state, from));
    Frame& frame = Own(state->frames.back());
    for (size_t i = 0; i < values.size(); ++i) frame.registers[edge.moves[i].first] = values[i];
    frame.pc = edge.target;
  }

  // Each edge that may be taken, and when. Cases that go to one place are one.
  std::vector<std::pair<const Edge*, Term>> WaysOf(const Instruction& instruction, Term value) {
    std::vector<std::pair<const Edge*, Term>> ways;
    const auto add = [&](const Edge& edge, Term condition) {
      if (state_.path.Simplify(&terms_, condition)->is_false()) return;
      const auto same =
          std::ranges::find(ways, edge.target, [](const auto& way) { return way.first->target; });
      if (same == ways.end()) {
        ways.emplace_back(&edge, condition);
      } else {
        same->second = terms_.Or(same->second, condition);
      }
    };
    if (instruction.kind == Kind::kBranch) {
      add(instruction.edges[0], value);
      add(instruction.edges[1], terms_.Not(value));
      return ways;
    }
    Term otherwise = terms_.Bool(true);
    for (size_t i = 1; i < instruction.edges.size(); ++i) {
      const Term matches = terms_.Eq(value, Get(instruction, i).bits);
      add(instruction.edges[i], matches);
      otherwise = terms_.And(otherwise, terms_.Not(matches));
    }
    add(instruction.edges[0], otherwise);
    return ways;
  }

  void Branch(const Instruction& instruction) {
    const std::optional<Term> value = Number(instruction, 0);
    if (!value.has_value()) return;
    if (instruction.kind == Kind::kBranch && (*value)->is_constant()) {
      return Follow(instruction.edges[(*value)->is_true() ? 0 : 1], &state_);
    }
    auto ways = WaysOf(instruction, *value);
    if (ways.size() == 1) return Follow(*ways[0].first, &state_);
    const auto taken = std::ranges::find_if(
        ways, [&](const auto& way) { return state_.model.Satisfies(way.second); });
    if (taken == ways.end())
      return run_.End(run_.Cut("a branch that the solver's model does not decide"));

    uint8_t& forks = world_.forks[run_.frame().pc];
    const bool merges = forks == kForksBeforeMerging && world_.merges && state_.seed == nullptr;
    const std::optional<Pc> join = merges ? world_.flow.JoinOf(run_.frame().pc) : std::nullopt;
    forks = std::min<uint8_t>(forks + 1, kForksBeforeMerging);
    const Path common = state_.path;
    const size_t first = spawned_.size();
    for (const auto& [edge, condition] : ways) {
      if (edge != taken->first) Follow(*edge, &run_.Spawn(condition));
    }
    run_.Constrain(taken->second);
    Follow(*taken->first, &state_);
    if (join.has_value()) Reunite(common, first, *join);
  }

  // Runs this state, and those spawned from `first` on, to `join`, and merges those that arrive.
  void Reunite(const Path& common, size_t first, Pc join) {
    const bool shares = state_.shares;
    run_.Suspend();
    const auto begin = spawned_.begin() + static_cast<ptrdiff_t>(first);
    std::vector<State> parted(std::make_move_iterator(begin),
                              std::make_move_iterator(spawned_.end()));
    spawned_.erase(begin, spawned_.end());
    std::vector<State> arrived;
    for (size_t count = 0; !parted.empty(); ++count) {
      State state = std::move(parted.back());
      parted.pop_back();

      const bool can_run = count < kMostReunited && !state.ending && !state.wait &&
                           state.shares == shares && state.timeouts == 0;
      const Answer answer = can_run ? Settle(&world_, &state) : Answer::kFailed;
      if (answer == Answer::kUnsatisfiable) continue;
      if (answer != Answer::kSatisfiable) {
        spawned_.push_back(std::move(state));
      } else if (Interpreter(&world_, &state, &parted).RunUntil(join) &&
                 std::ranges::none_of(arrived, [&](State& other) {
                   return Merge(&world_, common, &other, &state);
                 })) {
        arrived.push_back(std::move(state));
      }
    }
    if (arrived.empty()) return;
    std::move(arrived.begin() + 1, arrived.end(), std::back_inserter(spawned_));
    run_.Resume(std::move(arrived[0]));
  }

  Run run_;
  World& world_;
  Terms& terms_;
  State& state_;
  std::vector<State>& spawned_;
};

}  // namespace

State FirstState(World* world, std::shared_ptr<const Seed> seed) {
  State state = {.seed = std::move(seed)};
  std::vector<State> none;
  Run run(world, &state, &none);
  StartRun(&run);
  return state;
}

void Execute(World* world, State state, std::vector<State>* spawned) {
  Interpreter(world, &state, spawned).RunUntil(kNoJoin);
}

}  // namespace seacoral::symex
