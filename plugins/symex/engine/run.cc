#include "engine/run.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/library.h"

namespace seacoral::symex {
namespace {

constexpr absl::Duration kFirstPatience = absl::Milliseconds(100);
constexpr uint64_t kSeedBound = 64;

absl::Duration PatienceOf(const State& state) {
  return kFirstPatience * (int64_t{1} << (2 * state.timeouts));
}

// Labels are met on one side of a branch, so the branch usually settles them.
void Resolve(Terms* terms, Term condition, std::vector<Met>* met) {
  const Term opposite = terms->Not(condition);
  std::erase_if(*met, [&](const Met& entry) { return entry.condition == opposite; });
  for (Met& entry : *met) {
    if (entry.condition == condition) entry = {entry.label, terms->Bool(true), true};
  }
}

State Remains(const State& state, const Ending& ending) {
  return {.path = state.path,
          .model = state.model,
          .wishes = state.wishes,
          .met = state.met,
          .bindings = state.bindings,
          .seed = state.seed,
          .phase = state.phase,
          .untestable = state.untestable,
          .shares = state.shares,
          .ending = ending};
}

}  // namespace

World::World(const UnitCode& unit, const Code& code, uint32_t labels, Client* client, uint64_t seed)
    : unit(unit),
      code(code),
      solver(&terms, seed),
      variables(&terms),
      inputs(unit.model, code, &terms, &variables),
      reach(code, labels, IsLibraryModelled),
      flow(code),
      ledger(client, labels),
      forks(code.instructions.size()) {
  for (const sc_bound_name bound : {SC_ARRAY_LENGTH, SC_STRING_LENGTH, SC_DEPTH}) {
    bounds[bound] = inputs.BoundOf(bound).value;
  }
  for (const Constant& constant : code.constants) {
    constants.push_back({terms.Constant(constant.bits, constant.width), constant.object});
  }
  // These two are compiled without their checks, and then do what the processor does.
  ignores_faults = std::ranges::any_of(unit.ignored_kinds, [](const std::string& kind) {
    return kind != "signed-integer-overflow" && kind != "invalid-shift";
  });
}

Answer Settle(World* world, State* state) {
  if (state->pending.empty()) return Answer::kSatisfiable;
  const Answer answer =
      world->solver.Solve(state->path, state->pending, PatienceOf(*state), &state->model);
  if (answer != Answer::kSatisfiable) return answer;
  std::vector<Term> usual;
  const std::string* unusual = nullptr;
  for (const Term condition : std::exchange(state->pending, {})) {
    state->path.Add(&world->terms, condition);
    for (const Term variable : world->terms.VariablesOf(condition)) {
      const Role& role = world->variables.RoleOf(variable);
      if (role.kind != Role::Kind::kBeyondTests) continue;
      usual.push_back(world->terms.IsZero(variable));
      if (state->model.Satisfies(variable)) unusual = role.reason;
    }
  }
  if (unusual != nullptr && state->untestable == nullptr &&
      world->solver.Solve(state->path, usual, kFirstPatience, &state->model) ==
          Answer::kUnsatisfiable) {
    state->untestable = unusual;
  }
  state->timeouts = 0;
  return answer;
}

void Sift(World* world, State* state) {
  std::erase_if(state->met, [&](Met& met) {
    if (!world->ledger.open()[met.label]) return true;
    if (met.is_possible || !world->ledger.provable()[met.label]) return false;
    met.is_possible = true;
    Model model = state->model;
    return world->solver.Solve(state->path, {met.condition}, kFirstPatience, &model) ==
           Answer::kUnsatisfiable;
  });
}

void Run::Constrain(Term condition) {
  state.path.Add(&terms, condition);
  Resolve(&terms, condition, &state.met);
}

State& Run::Spawn(Term condition) {
  State& other = spawned_.emplace_back(state);
  if (!condition->is_true()) other.pending.push_back(condition);
  Resolve(&terms, condition, &other.met);
  return other;
}

void Run::Suspend() {
  spawned_.push_back(std::move(state));
  is_over_ = true;
}

bool Run::Decide(Term condition) {
  if (const Term known = state.path.Simplify(&terms, condition); known->is_constant())
    return known->is_true();
  const bool holds = state.model.Satisfies(condition);
  Spawn(holds ? terms.Not(condition) : condition);
  Constrain(holds ? condition : terms.Not(condition));
  return holds;
}

uint64_t Run::Enumerate(Term term) {
  const Bits value = state.model.Evaluate(term);
  Decide(terms.Eq(term, terms.Like(term, value)));
  return absl::Uint128Low64(value);
}

bool Run::Assume(Term condition) {
  if (condition->is_true()) return true;
  if (state.model.Satisfies(condition)) {
    Constrain(condition);
    return true;
  }
  state.pending.push_back(condition);
  const Answer answer = Settle(&world, &state);
  if (answer == Answer::kSatisfiable) return true;
  if (answer == Answer::kUnsatisfiable) {
    Drop();
  } else {
    ++state.timeouts;
    Suspend();
  }
  return false;
}

void Run::MayEnd(Term condition, const Ending& ending) {
  if (condition->is_false()) return;
  State& other = spawned_.emplace_back(Remains(state, ending));
  if (!condition->is_true()) other.pending.push_back(condition);
}

bool Run::Require(Term condition, const Ending& otherwise) {
  if (condition->is_true() || state.path.Simplify(&terms, condition)->is_true()) return true;
  MayEnd(terms.Not(condition), otherwise);
  return Assume(condition);
}

uint64_t Run::BoundNow(sc_bound_name bound) const {
  if (state.seed == nullptr) return world.bounds[bound];
  return std::min(std::max(world.bounds[bound], kSeedBound), world.inputs.LimitOf(bound));
}

bool Run::KeepWithin(Term condition, sc_bound_name bound, uint64_t needs) {
  if (condition->is_true() || state.path.Simplify(&terms, condition)->is_true()) return true;
  Spawn(terms.Not(condition)).wait = Wait{bound, needs};
  return Assume(condition);
}

const LabelSet* Run::Ahead() {
  return state.frames.empty() ? world.reach.none()
                              : world.reach.From(frame().pc, frame().after_return);
}

// Inside a model of libc, the place that matters is the user's call.
Pc Run::Site() const {
  for (size_t i = state.frames.size(); i-- > 0;) {
    if (world.code.instructions[state.frames[i]->pc].place != 0) return state.frames[i]->pc;
  }
  return state.frames.empty() ? 0 : frame().pc;
}

std::string Run::Where() const {
  const std::string& place = world.code.places[world.code.instructions[Site()].place];
  return place.empty() ? "" : " at " + place;
}

Ending Run::Fault() {
  if (!world.ignores_faults)
    return {.kind = Ending::Kind::kFault, .may_be_finding = true, .site = Site()};
  Ending ending = Cut("going on past an error that rte.ignore may list");
  ending.may_be_finding = true;
  return ending;
}

Ending Run::CutFor(const std::string* reason) {
  return {.kind = Ending::Kind::kCut, .site = Site(), .ahead = Ahead(), .reason = reason};
}

std::string Run::Obstacle(const std::string& what) const {
  return absl::StrCat("symex cannot prove it dead because of ", what, Where());
}

Ending Run::Cut(const std::string& what, const std::string& remedy) {
  Ending cut = CutFor(world.variables.Text(
      absl::StrCat(Obstacle(what), ", which is not modelled", remedy.empty() ? "" : "; ", remedy)));
  cut.is_unmodelled = true;
  return cut;
}

void Run::End(const Ending& ending) {
  MayEnd(terms.Bool(true), ending);
  Drop();
}

void Run::Doubt(const std::string& what, const std::string& remedy) {
  world.is_exact = false;
  const Ending cut = Cut(what, remedy);
  world.ledger.Bar(*cut.ahead, *cut.reason);
  // A wrong guess could also end this path at a false assumption, and lose what it has met.
  Sift(&world, &state);
  for (const Met& met : state.met) world.ledger.Bar(met.label, *cut.reason);
}

Term Run::AnyValue(unsigned width) { return world.variables.Named(0, state.unknowns++, width, {}); }

Term Run::Unlike(Term usual, const std::string& need) {
  const std::string* reason = world.variables.Text(
      absl::StrCat("it needs ", need, Where(), ", which generated tests cannot arrange"));
  return world.variables.Unlike(usual, 0, state.unknowns++, reason);
}

}  // namespace seacoral::symex
