#include "engine/explorer.h"

#include <malloc.h>

#include <algorithm>
#include <map>

#include "absl/time/clock.h"
#include "engine/exchange.h"
#include "engine/interpreter.h"

namespace seacoral::symex {
namespace {

constexpr absl::Duration kWitnessPatience = absl::Seconds(2);
constexpr absl::Duration kVerdictPatience = absl::Seconds(3);
constexpr uint8_t kMostTimeouts = 6;
constexpr uint64_t kTurnsPerProof = 32;
constexpr uint64_t kTurnsPerMemoryCheck = 128;
constexpr uint64_t kTurnsPerGrowth = 400;
// With no label to ask for it, bounds grow only while the whole search is small.
constexpr uint64_t kCheapTurns = 200;
constexpr uint64_t kCheapQueries = 20;
constexpr uint64_t kCheapLength = 64;

constexpr uint64_t kTurnsPerEffort = 8;
constexpr uint64_t kEffortOfTimeout = 30;
constexpr uint64_t kHeadStart = 25;

// In calls of Z3, so that the sharing of time does not depend on the machine.
uint64_t EffortOf(const SolverCounts& counts) {
  return counts.to_z3 + (kEffortOfTimeout * counts.timed_out);
}

uint64_t MegabytesInUse() {
  const struct mallinfo2 info = mallinfo2();
  return (info.uordblks + info.hblkhd) >> 20U;
}

}  // namespace

Explorer::Explorer(const UnitCode& unit, const Code& code, uint32_t labels, Client* client,
                   const Options& options)
    : client_(*client),
      options_(options),
      world_(unit, code, labels, client, options.seed),
      frontier_(&world_),
      dead_labels_(&world_, options.seed, [this] { return IsOverBudget(); }),
      shown_failing_(labels + 1) {
  world_.merges = options.merge;
  if (code.has_set_up) world_.ledger.Bar(LabelSet(world_.ledger.open()), "");
  frontier_.Add(FirstState(&world_, nullptr));
}

bool Explorer::IsOverBudget() {
  const uint64_t queries = world_.solver.counts().questions + dead_labels_.counts().questions;
  return client_.ShouldStop() || (options_.max_queries > 0 && queries >= options_.max_queries);
}

// Paths decide most labels soon, so they get a head start and then the larger share.
bool Explorer::IsInductionDue() const {
  return EffortOf(world_.solver.counts()) + (turns_ / kTurnsPerEffort) >=
         kHeadStart + (2 * EffortOf(dead_labels_.counts()));
}

void Explorer::TakeNews(absl::Duration patience) {
  if (client_.WaitNews(patience)) Refresh();
}

void Explorer::Refresh() {
  const size_t open = world_.ledger.open().count();
  world_.ledger.Refresh();
  if (world_.ledger.open().count() < open) last_progress_ = turns_;
  while (const std::optional<uint64_t> tag = client_.NextSettledTag()) {
    if (*tag - 1 < world_.code.instructions.size()) frontier_.SettleFaultAt(*tag - 1);
  }
  while (std::optional<TestInputs> test = client_.NextSeed()) {
    frontier_.Add(FirstState(&world_, std::make_shared<const Seed>(*std::move(test))));
  }
}

bool Explorer::Grow(bool for_labels) {
  bool grew = false;
  for (const sc_bound_name bound : frontier_.BoundsAwaited(for_labels)) {
    uint64_t& value = world_.bounds[bound];
    if (!for_labels && (turns_ > kCheapTurns || world_.solver.counts().to_z3 > kCheapQueries ||
                        bound == SC_DEPTH || value >= kCheapLength))
      continue;
    value = std::min(bound == SC_DEPTH || value == 0 ? value + 1 : 2 * value,
                     world_.inputs.LimitOf(bound));
    grew = true;
  }
  growths_ += grew ? 1 : 0;
  last_progress_ = turns_;
  return grew;
}

bool Explorer::FindMoreWork() {
  if (Grow(true) || Grow(false)) return true;
  // If replay turns an offer down, another path may serve.
  while (world_.ledger.has_offers_out() && !client_.ShouldStop() &&
         absl::Now() < last_offer_ + kVerdictPatience) {
    TakeNews(absl::Milliseconds(20));
  }
  if (world_.ledger.ForgetOffers()) return true;
  while (!IsOverBudget() && dead_labels_.TryNext()) TakeNews(absl::ZeroDuration());
  // Another analyzer's test may get past what is not modelled.
  const size_t before = frontier_.size();
  for (bool more_may_come = true; more_may_come && frontier_.size() == before;) {
    more_may_come = !world_.is_exact && world_.ledger.wanted().any() && client_.ExpectsSeeds() &&
                    !client_.ShouldStop();
    TakeNews(more_may_come ? absl::Seconds(1) : absl::ZeroDuration());
  }
  return frontier_.size() > before;
}

bool Explorer::KeepToMemory() {
  if (MegabytesInUse() <= options_.max_memory_mb) return true;
  const size_t before = frontier_.size();
  frontier_.Shed("symex ran out of memory on the way to it; raise symex.max-memory");
  return frontier_.size() < before || MegabytesInUse() <= options_.max_memory_mb;
}

std::optional<bool> Explorer::Explore(uint64_t turns) {
  // Another explorer of the unit may have had the news.
  Refresh();
  for (; !IsOverBudget(); ++turns_) {
    if (turns-- == 0) return std::nullopt;
    TakeNews(absl::ZeroDuration());
    if (turns_ % kTurnsPerProof == 0 || !frontier_.has_work_for_labels())
      world_.ledger.ProveAllBut(frontier_.Ahead());
    if (IsInductionDue()) dead_labels_.TryNext();
    if (turns_ % kTurnsPerMemoryCheck == kTurnsPerMemoryCheck - 1 && !KeepToMemory()) return false;
    if (world_.ledger.has_offers_out() && absl::Now() > last_offer_ + kVerdictPatience)
      world_.ledger.ForgetOffers();
    if (!frontier_.has_work_for_labels() ||
        turns_ > last_progress_ + (kTurnsPerGrowth * (growths_ + 1)))
      Grow(true);
    if (std::optional<State> state = frontier_.Next()) {
      Take(*std::move(state));
      continue;
    }
    world_.ledger.ProveAllBut(frontier_.Ahead());
    if (!FindMoreWork() && !client_.ShouldStop()) return world_.is_exact;
  }
  return false;
}

void Explorer::Postpone(State state, Answer answer) {
  if (answer == Answer::kTimedOut && state.timeouts < kMostTimeouts) {
    frontier_.NoteTimeout(state);
    ++state.timeouts;
    return frontier_.Add(std::move(state));
  }
  world_.is_exact = false;
  const std::string reason = "the solver gave up on a path to it";
  for (const Met& met : state.met) world_.ledger.Bar(met.label, reason);
  const LabelSet* ahead =
      state.ending.has_value()
          ? state.ending->ahead
          : world_.reach.From(state.frames.back()->pc, state.frames.back()->after_return);
  if (ahead != nullptr) world_.ledger.Bar(*ahead, reason);
}

void Explorer::Take(State state) {
  if (!frontier_.Matters(state)) return;
  const Answer answer = Settle(&world_, &state);
  if (answer == Answer::kUnsatisfiable) return;
  if (answer != Answer::kSatisfiable) return Postpone(std::move(state), answer);
  if (state.ending.has_value()) return Conclude(state);

  std::vector<State> spawned;
  if (state.wait.has_value() && state.wait->needs > world_.inputs.LimitOf(state.wait->bound)) {
    Run run(&world_, &state, &spawned);
    run.End(run.CutFor(world_.inputs.Beyond(state.wait->bound)));
  } else if (state.wait.has_value() && state.wait->needs > world_.bounds[state.wait->bound]) {
    Sift(&world_, &state);
    return frontier_.Add(std::move(state));
  } else {
    state.wait.reset();
    Sift(&world_, &state);
    Execute(&world_, std::move(state), &spawned);
  }
  // The end of the path first: what it covers, its siblings need not be kept for.
  for (size_t i = spawned.size(); i-- > 0;) {
    State& next = spawned[i];
    if (next.ending.has_value() && next.pending.empty()) {
      Conclude(next);
    } else {
      frontier_.Add(std::move(next));
    }
  }
}

// What makes a test follow the likely lengths of the pointers that the path has used.
std::vector<Term> Explorer::LikelyShapes(const State& state, bool keeps_small) {
  Terms& terms = world_.terms;
  std::vector<Term> shapes;
  for (const auto& [id, target] : state.bindings != nullptr ? *state.bindings : Bindings()) {
    const Input& pointee = *world_.inputs.Find(id);
    const Term likely = pointee.likely_length;
    if (likely == nullptr || (target.object != id && (target.object != 0 || likely->is_constant())))
      continue;
    shapes.push_back(terms.Eq(likely, target.object == 0 ? terms.Constant(0, 64) : pointee.length));
    if (likely->is_constant()) continue;
    const uint64_t most =
        keeps_small ? world_.bounds[SC_ARRAY_LENGTH] : world_.inputs.LimitOf(SC_ARRAY_LENGTH);
    shapes.push_back(terms.Ule(likely, terms.Constant(most, 64)));
  }
  return shapes;
}

Explorer::Witness Explorer::FindWitness(const State& state, Term hint, bool may_depart) {
  if (state.untestable != nullptr) return {.obstacle = state.untestable};
  Terms& terms = world_.terms;
  std::vector<Term> conditions = state.path.Since(0);
  conditions.insert(conditions.end(), state.wishes.begin(), state.wishes.end());
  std::map<uint32_t, Term> special;
  for (const Term condition : conditions) {
    for (const Term variable : terms.VariablesOf(condition)) {
      const Role::Kind kind = world_.variables.RoleOf(variable).kind;
      if (kind == Role::Kind::kBeyondTests || kind == Role::Kind::kLength)
        special[variable->index] = variable;
    }
  }
  Witness witness = {.obstacle =
                         world_.variables.Text("it needs a larger block than a test may allocate")};
  // Small inputs first; then any that a test can have.
  std::array<std::vector<Term>, 2> attempts = {state.wishes, state.wishes};
  for (const auto& [index, variable] : special) {
    const Role& role = world_.variables.RoleOf(variable);
    const bool is_length = role.kind == Role::Kind::kLength;
    const uint64_t limit = is_length ? world_.inputs.LimitOf(role.bound) : 0;
    attempts[0].push_back(terms.Ule(terms.Resize(variable, std::max<unsigned>(64, variable->width)),
                                    terms.Constant(std::min(limit, world_.bounds[role.bound]),
                                                   std::max<unsigned>(64, variable->width))));
    attempts[1].push_back(is_length
                              ? terms.Ule(terms.Resize(variable, 64), terms.Constant(limit, 64))
                              : attempts[0].back());
    if (!state.model.Satisfies(attempts[1].back()))
      witness.obstacle = is_length ? world_.inputs.Beyond(role.bound) : role.reason;
  }
  std::vector<std::vector<Term>> all(attempts.begin(), attempts.end());
  for (const bool keeps_small : {false, true}) {
    std::vector<Term> shapes = LikelyShapes(state, keeps_small);
    if (shapes.empty()) break;
    if (!may_depart && !keeps_small) all.clear();
    shapes.insert(shapes.end(), attempts[1].begin(), attempts[1].end());
    all.insert(all.begin(), std::move(shapes));
  }
  if (hint != nullptr) all.insert(all.begin(), std::vector(all[1]))->push_back(hint);
  for (const std::vector<Term>& goals : all) {
    Model model = state.model;
    if (world_.solver.Solve(state.path, goals, kWitnessPatience, &model) == Answer::kSatisfiable) {
      witness.model = std::move(model);
      break;
    }
  }
  return witness;
}

void Explorer::Offer(const State& state, const Model& model, bool covers) {
  const Ending& ending = state.ending.value_or(Ending());
  client_.Offer(MakeTest(&world_.inputs, world_.code, state, model),
                ending.may_be_finding ? ending.site + 1 : 0);
  for (const Met& met : state.met) {
    if (!model.Satisfies(met.condition)) continue;
    const bool may_cover = covers || world_.ledger.faults()[met.label];
    if (!may_cover) shown_failing_[met.label] = true;
    if (!may_cover || !world_.ledger.wanted()[met.label]) continue;
    world_.ledger.NoteOffered(met.label);
    last_offer_ = absl::Now();
  }
}

void Explorer::ConcludeLabel(const State& state, const Met& met) {
  Ledger& ledger = world_.ledger;
  const Ending ending = state.ending.value_or(Ending());
  const bool is_clean = ending.kind != Ending::Kind::kFault && !ending.may_be_finding;
  const bool covers = is_clean || ledger.faults()[met.label];
  const bool needs_test = state.untestable == nullptr && covers && ledger.wanted()[met.label];
  if (!ledger.open()[met.label]) return;
  // The same path, as far as this one label is concerned.
  State goal = state;
  goal.met = {{met.label, world_.terms.Bool(true), true}};
  goal.ending->ahead = nullptr;
  if (!met.condition->is_true()) goal.pending = {met.condition};
  if (!needs_test && !ledger.provable()[met.label]) {
    // An offer is on its way. If it fails, this path is the next to try.
    if (covers) frontier_.Add(std::move(goal));
    return;
  }
  const Answer answer = Settle(&world_, &goal);
  if (answer == Answer::kUnsatisfiable) return;
  if (answer != Answer::kSatisfiable) return Postpone(std::move(goal), answer);

  if (ledger.faults()[met.label])
    ledger.Bar(met.label, "symex sees a fault that no test has shown; see also rte.ignore");
  if (ending.kind == Ending::Kind::kCut) ledger.Bar(met.label, *ending.reason);
  if (ending.kind == Ending::Kind::kFault) ledger.Bar(met.label, "a run that meets it then fails");
  if (!covers && shown_failing_[met.label]) return;
  goal.met = state.met;
  const Witness witness = FindWitness(goal, ending.hint, /*may_depart=*/true);
  if (witness.model.has_value()) Offer(goal, *witness.model, is_clean);
  if (!witness.model.has_value() && covers) ledger.NoteMet(met.label, *witness.obstacle);
  ledger.Bar(met.label, "a run can meet it");
}

void Explorer::Conclude(const State& state) {
  const Ending ending = state.ending.value_or(Ending());
  if (ending.kind == Ending::Kind::kCut && ending.ahead != nullptr) {
    world_.ledger.Bar(*ending.ahead, *ending.reason);
    if (ending.is_unmodelled) world_.is_exact = false;
  }
  if (ending.may_be_finding && !state.shares && frontier_.SeeksFaultAt(ending.site)) {
    if (const Witness witness = FindWitness(state, ending.hint, /*may_depart=*/false);
        witness.model.has_value()) {
      frontier_.NoteOffer(ending.site);
      Offer(state, *witness.model, false);
    }
  }
  for (const Met& met : state.met) ConcludeLabel(state, met);
}

}  // namespace seacoral::symex
