#include "induction/encoder.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "induction/operations.h"
#include "induction/outline.h"
#include "induction/versions.h"

namespace seacoral::symex::induction {
namespace {

using Kind = Instruction::Kind;
using Values = std::vector<Value>;
// An instruction in one inlined copy of its function. It has the same number in each pass.
using Site = uint32_t;

constexpr int kMostPasses = 8;
constexpr uint64_t kMostInlinedSteps = 20000;
// A function with no wanted label is inlined only for its results, and so only if it is small.
constexpr Pc kLongestHelper = 200;
// In bytes, and small enough that no distance in it wraps around a 16-bit address.
constexpr uint64_t kLargestBlock = 1 << 14;

// What a pass can know only once it has seen the code further on. Each pass starts from what the
// earlier ones noted, so one that notes nothing new has assumed nothing false.
struct Notes {
  Site SiteOf(Site call, Pc pc) {
    return sites.try_emplace({call, pc}, sites.size() + 1).first->second;
  }

  std::map<std::pair<Site, Pc>, Site> sites;
  std::map<uint32_t, std::optional<Outline>> outlines;
  std::set<ObjectId> exposed;                  // Locals.
  std::map<Site, std::set<ObjectId>> written;  // By loop.
  std::set<std::pair<Site, size_t>> straying;  // A loop's pointers that change their object.
  bool has_news = false;
};

// One way to a block, or out of a function.
struct Way {
  const Guard* guard = nullptr;  // Null if there is none.
  Version* memory = nullptr;
  Values values;
};

struct OpenLoop {
  Site site = 0;
  Cut* cut = nullptr;
  Version* head = nullptr;
  Values variables;
};

struct Activation {
  Site call = 0;
  Values registers;
  Way now;
  std::map<Pc, std::vector<Way>> ways;  // To the blocks that are still to come.
  std::map<Pc, const Edge*> edges;      // One to each of them, for the registers that it sets.
  std::map<Pc, OpenLoop> loops;
  std::vector<Way> returns;
};

std::vector<Term> BitsOf(const Values& values) {
  std::vector<Term> bits;
  bits.reserve(values.size());
  for (const Value& value : values) bits.push_back(value.bits);
  return bits;
}

bool HaveWidths(const Values& values, const std::vector<uint8_t>& widths) {
  return std::ranges::equal(values, widths, {}, [](const Value& one) { return one.bits->width; });
}

class Encoder {
 public:
  Encoder(const Code& code, unsigned pointer_bits, Reach* reach, const LabelSet& wanted,
          Notes* notes, Formula* formula)
      : code_(code),
        pointer_bits_(pointer_bits),
        reach_(*reach),
        wanted_(wanted),
        notes_(*notes),
        formula_(*formula),
        terms_(formula->terms),
        versions_(formula,
                  [this](ObjectId id) { return IsStatic(id) || notes_.exposed.contains(id); }) {}

  void Run() {
    CallFromAnywhere(code_.entry);
    for (uint32_t function = 0; function < code_.functions.size(); ++function) {
      if (code_.functions[function].is_addressed) CallFromAnywhere(function);
    }
    while (!roots_.empty()) {
      const auto [function, cut] = roots_.back();
      roots_.pop_back();
      OutlineFor(function).has_value() ? EncodeRoot(function, cut) : PassOver(function);
    }
    versions_.AddPlacesToCuts();
  }

 private:
  bool IsStatic(ObjectId object) const { return object - 1 < code_.statics.size(); }

  const std::optional<Outline>& OutlineFor(uint32_t function) {
    const auto [known, is_new] = notes_.outlines.try_emplace(function);
    if (is_new) known->second = OutlineOf(code_, code_.functions[function]);
    return known->second;
  }

  bool LeadsToWanted(uint32_t function) {
    const Function& own = code_.functions[function];
    return own.is_defined && reach_.From(own.begin, reach_.none())->intersects(wanted_);
  }

  void CallFromAnywhere(uint32_t function) {
    if (LeadsToWanted(function) && called_from_anywhere_.insert(function).second)
      roots_.emplace_back(function, nullptr);
  }

  // One copy of the function then serves all such calls, with what their arguments have in common.
  void CallWithoutInlining(uint32_t function, const Guard* guard, const Values& arguments) {
    if (!LeadsToWanted(function)) return;
    const auto [known, is_new] = starts_.try_emplace(function);
    if (is_new) {
      known->second = &formula_.cuts.emplace_back(Cut{.is_entered = formula_.NewVariable(1)});
      known->second->variables = BitsOf(AnyValues(code_.functions[function].parameters));
      roots_.emplace_back(function, known->second);
    }
    known->second->arrivals.push_back({guard, BitsOf(arguments)});
  }

  void EncodeRoot(uint32_t function, const Cut* cut) {
    Way start = {formula_.always(), versions_.Any()};
    if (cut == nullptr) {
      start.values = AnyValues(code_.functions[function].parameters);
    } else {
      start.guard = formula_.Extend(start.guard, cut->is_entered);
      for (const Term variable : cut->variables) start.values.push_back({variable});
    }
    const Site root = notes_.SiteOf(0, code_.functions[function].begin);
    EncodeFunction(function, cut == nullptr ? root : notes_.SiteOf(root, UINT32_MAX),
                   std::move(start));
  }

  // For a function that has no outline: it may meet each of its labels, and make each call.
  void PassOver(uint32_t function) {
    for (Pc pc = code_.functions[function].begin; pc < code_.functions[function].end; ++pc) {
      const Instruction& instruction = code_.instructions[pc];
      const Function* callee =
          instruction.kind == Kind::kCall ? code_.CalleeOf(instruction) : nullptr;
      if (callee != nullptr) CallFromAnywhere(callee - code_.functions.data());
      if (instruction.kind != Kind::kLabel) continue;
      for (const int64_t label : instruction.numbers) Meet(label, formula_.always());
    }
  }

  void Meet(int64_t label, const Guard* guard) {
    if (guard != nullptr && label != 0 && wanted_[label]) formula_.labels[label].push_back(guard);
  }

  Values AnyValues(const std::vector<uint8_t>& widths) {
    Values values;
    for (const uint8_t width : widths) values.push_back({formula_.NewVariable(width)});
    return values;
  }

  // For a pointer that goes where its object is not followed.
  void Expose(Value value) {
    if (value.object != 0 && !IsStatic(value.object))
      notes_.has_news |= notes_.exposed.insert(value.object).second;
  }

  void NoteWrite(ObjectId object) {
    for (const Site loop : loops_around_)
      notes_.has_news |= notes_.written[loop].insert(object).second;
  }

  Value ChooseFrom(const std::vector<Term>& choices, const Values& values) {
    const Value chosen = Choose(&terms_, choices, values);
    for (const Value& value : values) {
      if (value.object != chosen.object) Expose(value);
    }
    return chosen;
  }

  Way Join(std::vector<Way> ways) {
    if (ways.size() <= 1) return ways.empty() ? Way() : std::move(ways.front());
    std::vector<const Guard*> guards;
    std::vector<Version*> memories;
    for (const Way& way : ways) {
      guards.push_back(way.guard);
      memories.push_back(way.memory);
    }
    std::vector<Term> choices;
    Way joined = {.guard = formula_.Join(guards, &choices)};
    joined.memory = versions_.Join(choices, std::move(memories));
    for (size_t i = 0; i < ways.front().values.size(); ++i) {
      Values values;
      for (const Way& way : ways) values.push_back(way.values[i]);
      joined.values.push_back(ChooseFrom(choices, values));
    }
    return joined;
  }

  OpenLoop EnterLoop(Site site, Way& way) {
    Cut& cut = formula_.cuts.emplace_back(Cut{.is_entered = formula_.NewVariable(1),
                                              .is_loop = true,
                                              .arrivals = {{way.guard, BitsOf(way.values)}}});
    for (size_t i = 0; i < way.values.size(); ++i) {
      Value& value = way.values[i];
      if (notes_.straying.contains({site, i})) Expose(std::exchange(value, {value.bits}));
      value.bits = cut.variables.emplace_back(formula_.NewVariable(value.bits->width));
    }
    way.guard = formula_.Extend(way.guard, cut.is_entered);
    way.memory = versions_.EnterLoop(way.memory, &cut, notes_.written[site]);
    return {site, &cut, way.memory, way.values};
  }

  void RepeatLoop(const OpenLoop& loop, const Way& way) {
    for (size_t i = 0; i < way.values.size(); ++i) {
      if (way.values[i].object == loop.variables[i].object) continue;
      Expose(way.values[i]);
      if (loop.variables[i].object != 0)
        notes_.has_news |= notes_.straying.emplace(loop.site, i).second;
    }
    loop.cut->arrivals.push_back({way.guard, BitsOf(way.values)});
    Versions::RepeatLoop(loop.head, way.memory);
  }

  // Blocks come in their order, in which every way but a loop's repetition leads forwards.
  Way EncodeFunction(uint32_t index, Site call, Way start) {
    const Function& function = code_.functions[index];
    const Outline& outline = *OutlineFor(index);
    Activation own = {.call = call, .registers = std::exchange(start.values, {})};
    own.registers.resize(function.registers);
    own.ways[function.begin].push_back(std::move(start));
    const size_t outer_loops = loops_around_.size();
    active_.insert(index);
    while (!own.ways.empty()) {
      auto next = own.ways.extract(own.ways.begin());
      const Pc block = next.key();
      own.now = Join(std::move(next.mapped()));
      if (own.now.guard == nullptr) continue;
      const auto heads = outline.heads.find(block);
      for (const Pc head : heads != outline.heads.end() ? heads->second : std::vector<Pc>()) {
        loops_around_.push_back(notes_.SiteOf(call, head));
        if (head == block) own.loops[head] = EnterLoop(loops_around_.back(), own.now);
      }
      for (size_t i = 0; i < own.now.values.size(); ++i)
        own.registers[own.edges[block]->moves[i].first] = own.now.values[i];
      for (Pc pc = block; own.now.guard != nullptr; ++pc) Step(pc, own);
      loops_around_.resize(outer_loops);
    }
    active_.erase(index);
    return Join(std::move(own.returns));
  }

  Term BaseOf(ObjectId object) {
    const auto [known, is_new] = bases_.try_emplace(object);
    if (is_new) known->second = formula_.NewVariable(pointer_bits_, 0);
    return known->second;
  }

  Value Get(const Activation& own, Operand operand) {
    if (operand >= 0) return own.registers[operand];
    const Constant& constant = code_.constants[~operand];
    if (constant.object == 0) return {terms_.Constant(constant.bits, constant.width)};
    const Term address =
        terms_.Add(BaseOf(constant.object), terms_.Constant(constant.bits, pointer_bits_));
    // One that the linker places may be another under a second name.
    return {terms_.Resize(address, constant.width),
            code_.object(constant.object).is_known ? constant.object : 0};
  }

  void Assume(Activation& own, Term condition) {
    if (own.now.guard != nullptr) own.now.guard = formula_.Extend(own.now.guard, condition);
  }

  // A program with hardware registers may mean the address zero.
  void AssumeNotNull(Activation& own, Value pointer) {
    if (pointer.object == 0 && !code_.null_may_be_valid && !code_.has_volatile_accesses)
      Assume(own, terms_.Not(terms_.IsZero(pointer.bits)));
  }

  void Follow(Activation& own, Pc from, const Edge& edge, Term condition) {
    Way way = {formula_.Extend(own.now.guard, condition), own.now.memory};
    if (way.guard == nullptr) return;
    for (const auto& [to, value] : edge.moves) way.values.push_back(Get(own, value));
    if (edge.target <= from) return RepeatLoop(own.loops.at(edge.target), way);
    own.edges[edge.target] = &edge;
    own.ways[edge.target].push_back(std::move(way));
  }

  void Leave(Activation& own, Pc pc, const Values& operands) {
    const Instruction& instruction = code_.instructions[pc];
    Term otherwise = instruction.kind == Kind::kBranch ? operands[0].bits : terms_.Bool(true);
    for (size_t i = 1; i < instruction.edges.size(); ++i) {
      if (instruction.kind == Kind::kBranch) {
        Follow(own, pc, instruction.edges[i], terms_.Not(otherwise));
        continue;
      }
      const Term matches = terms_.Eq(operands[0].bits, operands[i].bits);
      formula_.comparisons.push_back({Op::kEq, operands[0].bits, operands[i].bits});
      Follow(own, pc, instruction.edges[i], matches);
      otherwise = terms_.And(otherwise, terms_.Not(matches));
    }
    if (!instruction.edges.empty()) Follow(own, pc, instruction.edges[0], otherwise);
    if (instruction.kind == Kind::kReturn)
      own.returns.push_back({own.now.guard, own.now.memory, operands});
    own.now.guard = nullptr;
  }

  Value Access(Activation& own, const Instruction& instruction, Value pointer) {
    if (instruction.number == 0) AssumeNotNull(own, pointer);
    return {terms_.Add(terms_.Resize(pointer.bits, pointer_bits_),
                       terms_.Constant(instruction.number, pointer_bits_)),
            pointer.object};
  }

  Value Load(Activation& own, const Instruction& instruction, Value pointer) {
    const Value address = Access(own, instruction, pointer);
    const unsigned width = instruction.widths[0];
    if (instruction.is_volatile) return {formula_.NewVariable(width)};
    return Read(own.now.memory, address, width);
  }

  Value Read(Version* memory, Value address, unsigned width) {
    if (address.bits->is_constant()) return {formula_.NewVariable(width)};
    if (IsStatic(address.object) && std::ranges::count(code_.globals, address.object) == 0) {
      const Term offset = terms_.Sub(address.bits, BaseOf(address.object));
      if (const Term entry = ReadTable(&formula_, code_.object(address.object), offset, width))
        return {entry};
    }
    return versions_.Load(memory, address, width);
  }

  // For a call that writes as many bytes as its last argument says, as initializers do.
  void WriteBlock(Activation& own, Effect::Block block, const Values& arguments) {
    const Value source = arguments[1];
    const auto content = [this, block, source, memory = own.now.memory](uint64_t offset,
                                                                        unsigned width) -> Value {
      if (block == Effect::Block::kCopy) {
        const Term start = terms_.Resize(source.bits, pointer_bits_);
        return Read(memory, {terms_.Add(start, terms_.Like(start, offset)), source.object}, width);
      }
      const bool is_cleared = block == Effect::Block::kFill && source.bits->is_false();
      return {is_cleared ? terms_.Constant(0, width) : nullptr};
    };
    NoteWrite(arguments[0].object);
    own.now.memory = versions_.StoreBlock(
        own.now.memory, {terms_.Resize(arguments[0].bits, pointer_bits_), arguments[0].object},
        8 * static_cast<unsigned>(arguments.back().bits->least), content);
  }

  void Clobber(Activation& own, ObjectId object) {
    NoteWrite(object);
    own.now.memory = versions_.Clobber(own.now.memory, object);
  }

  Value Compare(const Instruction& instruction, Value a, Value b) {
    const auto is_null = [](Value value) { return value.bits->is_false(); };
    if (instruction.op == Op::kEq && instruction.is_pointer && !code_.pointers_may_wrap &&
        !code_.null_may_be_valid &&
        ((a.object != 0 && is_null(b)) || (b.object != 0 && is_null(a))))
      return {terms_.Bool(false)};
    if (instruction.op == Op::kEq || instruction.op == Op::kUlt || instruction.op == Op::kSlt)
      formula_.comparisons.push_back({instruction.op, a.bits, b.bits});
    return {Compute(&formula_, instruction, {a.bits, b.bits}, pointer_bits_)};
  }

  Values CallLibrary(Activation& own, const Instruction& call, const Function* callee,
                     const Values& arguments) {
    const Effect effect =
        callee == nullptr || callee->is_of_program ? Effect() : EffectOf(callee->name);
    const bool writes_one =
        effect.kind == Effect::Kind::kOneArgument && effect.argument < arguments.size();
    if (!writes_one || !call.widths.empty()) {
      for (const Value& argument : arguments) Expose(argument);
    }
    if (effect.block != Effect::Block::kNone && arguments.size() >= 2 &&
        arguments.back().bits->is_constant() && arguments.back().bits->least <= kLargestBlock) {
      WriteBlock(own, effect.block, arguments);
    } else if (effect.kind != Effect::Kind::kNone) {
      Clobber(own, writes_one ? arguments[effect.argument].object : 0);
    }
    if (callee != nullptr && callee->name == "sc_assume_hook" && !arguments.empty())
      Assume(own, terms_.Not(terms_.IsZero(arguments[0].bits)));
    return AnyValues(call.widths);
  }

  Values Call(Activation& own, Pc pc, Values arguments) {
    const Instruction& call = code_.instructions[pc];
    const Function* callee = code_.CalleeOf(call);
    if (callee == nullptr || !callee->is_defined) return CallLibrary(own, call, callee, arguments);
    // The callee reads its further arguments through a list, where they may have any value.
    while (callee->is_variadic && arguments.size() > callee->parameters.size()) {
      Expose(arguments.back());
      arguments.pop_back();
    }
    const auto index = static_cast<uint32_t>(callee - code_.functions.data());
    const bool passes_copies = !call.numbers.empty();
    if (!OutlineFor(index).has_value() || !HaveWidths(arguments, callee->parameters) ||
        passes_copies) {
      CallFromAnywhere(index);
    } else if (active_.contains(index) || steps_ > kMostInlinedSteps ||
               (callee->end - callee->begin > kLongestHelper && !LeadsToWanted(index))) {
      CallWithoutInlining(index, own.now.guard, arguments);
    } else {
      own.now = EncodeFunction(index, notes_.SiteOf(own.call, pc),
                               {own.now.guard, own.now.memory, arguments});
      if (HaveWidths(own.now.values, call.widths)) return std::move(own.now.values);
      for (const Value& result : own.now.values) Expose(result);
      return AnyValues(call.widths);
    }
    return CallLibrary(own, call, callee, arguments);
  }

  Values ResultsOf(Activation& own, Pc pc, const Values& operands) {
    const Instruction& instruction = code_.instructions[pc];
    switch (instruction.kind) {
      case Kind::kCompare:
        return {Compare(instruction, operands[0], operands[1])};
      case Kind::kSelect:
        return {ChooseFrom({operands[0].bits}, {operands[1], operands[2]})};
      case Kind::kAlloca:
        return {{terms_.Resize(formula_.NewVariable(pointer_bits_), 64),
                 static_cast<ObjectId>(code_.statics.size() + notes_.SiteOf(own.call, pc))}};
      case Kind::kLoad:
        return {Load(own, instruction, operands[0])};
      case Kind::kStore:
        Expose(operands[1]);
        NoteWrite(operands[0].object);
        own.now.memory =
            versions_.Store(own.now.memory, Access(own, instruction, operands[0]), operands[1]);
        return {};
      case Kind::kCall:
        return Call(own, pc, {operands.begin() + 1, operands.end()});
      case Kind::kCheck:
        if (!instruction.is_of_bounds || !code_.pointers_may_wrap) Assume(own, operands[0].bits);
        return {};
      case Kind::kLabel:
        Meet(instruction.numbers[0], formula_.Extend(own.now.guard, operands[0].bits));
        Meet(instruction.numbers[1], formula_.Extend(own.now.guard, terms_.Not(operands[0].bits)));
        return {};
      case Kind::kUnset:
        return AnyValues(instruction.widths);
      default:
        break;
    }
    if (instruction.is_member) AssumeNotNull(own, operands[0]);
    const bool keeps_object =
        instruction.kind == Kind::kAddress || instruction.kind == Kind::kResizePointer;
    for (size_t i = keeps_object ? 1 : 0; i < operands.size(); ++i) Expose(operands[i]);
    return {{Compute(&formula_, instruction, BitsOf(operands), pointer_bits_),
             keeps_object ? operands[0].object : 0}};
  }

  void Step(Pc pc, Activation& own) {
    const Instruction& instruction = code_.instructions[pc];
    Values operands;
    for (const Operand operand : instruction.operands) operands.push_back(Get(own, operand));
    ++steps_;
    if (instruction.ends_block()) return Leave(own, pc, operands);
    const Values results = ResultsOf(own, pc, operands);
    for (size_t i = 0; i < results.size(); ++i) own.registers[instruction.result + i] = results[i];
  }

  const Code& code_;
  const unsigned pointer_bits_;
  Reach& reach_;
  const LabelSet& wanted_;
  Notes& notes_;
  Formula& formula_;
  Terms& terms_;
  Versions versions_;
  std::vector<std::pair<uint32_t, const Cut*>> roots_;  // Functions that are still to be encoded.
  std::set<uint32_t> called_from_anywhere_;
  std::map<uint32_t, Cut*> starts_;  // By function.
  std::set<uint32_t> active_;
  std::vector<Site> loops_around_;
  std::map<ObjectId, Term> bases_;
  uint64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Formula> Encode(const Code& code, unsigned pointer_bits, Reach* reach,
                                const LabelSet& wanted) {
  Notes notes;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    auto formula = std::make_unique<Formula>();
    Encoder(code, pointer_bits, reach, wanted, &notes, formula.get()).Run();
    if (!std::exchange(notes.has_news, false)) return formula;
  }
  return nullptr;
}

}  // namespace seacoral::symex::induction
