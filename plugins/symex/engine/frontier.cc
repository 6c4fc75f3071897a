#include "engine/frontier.h"

#include <algorithm>
#include <tuple>

namespace seacoral::symex {
namespace {

constexpr uint32_t kPastReturn = 16;  // The distance of a label that lies beyond this function.
constexpr uint64_t kTurnsPerFaultTurn = 4;
// A time-out lasts as long as about this many other turns.
constexpr uint64_t kTurnsPerTimeout = 200;
constexpr uint8_t kMostCountedTimeouts = 4;
constexpr uint64_t kTurnsPerMeasure = 16;

}  // namespace

bool Frontier::Key::operator<(const Key& other) const {
  const auto fields = [](const Key& key) {
    return std::tie(key.pc, key.stage, key.may_be_finding, key.is_untestable, key.shares,
                    key.is_seeded, key.timeouts, key.bound, key.needs, key.ahead);
  };
  return fields(*this) < fields(other);
}

Frontier::Key Frontier::KeyOf(const State& state) const {
  Key key = {.is_untestable = state.untestable != nullptr,
             .shares = state.shares,
             .is_seeded = state.seed != nullptr,
             .timeouts = state.timeouts};
  if (state.ending.has_value()) {
    const Ending& ending = *state.ending;
    key.pc = ending.site;
    key.stage = static_cast<Stage>(1 + static_cast<int>(ending.kind));
    key.may_be_finding = ending.may_be_finding;
    key.ahead = ending.ahead != nullptr ? *ending.ahead : *world_.reach.none();
    return key;
  }
  key.pc = state.frames.back()->pc;
  key.ahead = *world_.reach.From(key.pc, state.frames.back()->after_return);
  // One that may not exist at all is asked about before it is left to wait.
  if (state.wait.has_value() && state.pending.empty()) {
    key.bound = static_cast<int8_t>(state.wait->bound);
    key.needs = state.wait->needs;
  }
  return key;
}

LabelSet Frontier::MetBy(const State& state) const {
  LabelSet labels = *world_.reach.none();
  for (const Met& met : state.met) labels.set(met.label);
  return labels;
}

Frontier::Worth Frontier::WorthOf(const Key& key, const LabelSet& met) const {
  const Ledger& ledger = world_.ledger;
  const auto touches = [&](const LabelSet& labels) {
    return key.ahead.intersects(labels) || met.intersects(labels);
  };
  if (!key.is_seeded && touches(ledger.provable())) return Worth::kLabels;
  if (key.is_untestable) return Worth::kNone;
  // A native run may get past where we could not.
  const bool may_cover = key.stage != Stage::kFault && !key.may_be_finding;
  const auto covers = [&](const LabelSet& labels) {
    if (!may_cover)
      return met.intersects(ledger.faults()) && (met & ledger.faults()).intersects(labels);
    return key.stage == Stage::kRunning ? touches(labels) : met.intersects(labels);
  };
  if (covers(ledger.wanted())) return Worth::kLabels;
  const bool seeks_faults =
      key.stage == Stage::kRunning ? !key.is_seeded : key.may_be_finding && SeeksFaultAt(key.pc);
  if (seeks_faults && !key.shares) return Worth::kFaults;
  return covers(ledger.open()) ? Worth::kLater : Worth::kNone;
}

bool Frontier::Matters(const State& state) const {
  return WorthOf(KeyOf(state), MetBy(state)) >= Worth::kFaults;
}

void Frontier::Add(State state) {
  Key key = KeyOf(state);
  const LabelSet met = MetBy(state);
  if (WorthOf(key, met) == Worth::kNone) return;
  auto& entry = *groups_.try_emplace(std::move(key)).first;
  Group& group = entry.second;
  if (group.states.empty()) {
    filled_.push_back(&entry);
    group.met = met;
  }
  group.met |= met;
  group.states.push_back(std::move(state));
  ++size_;
}

uint64_t Frontier::CostOf(const Key& key, const Group& group) {
  const LabelSet& wanted = world_.ledger.wanted();
  if (distances_.empty() || (turns_ % kTurnsPerMeasure == 0 && wanted != measured_for_)) {
    distances_ = world_.reach.DistancesTo(measured_for_ = wanted);
  }
  uint64_t distance =
      key.stage == Stage::kRunning ? std::min(distances_[key.pc], kPastReturn) : kPastReturn / 2;
  if (key.stage <= Stage::kClean && group.met.intersects(wanted)) distance = 0;
  const unsigned handicap = (key.shares ? 2 : 0) + (key.is_untestable ? 2 : 0) +
                            (6 * key.timeouts) + (4 * timeouts_[key.pc]);
  return ((group.turns + 1) * (distance + 2)) << std::min(handicap, 30U);
}

void Frontier::NoteTimeout(const State& state) {
  uint8_t& count = timeouts_[KeyOf(state).pc];
  count = std::min<uint8_t>(count + 1, kMostCountedTimeouts);
  if (was_fault_turn_) next_fault_turn_ = turns_ + kTurnsPerTimeout;
}

std::optional<State> Frontier::Next() {
  std::array<std::pair<const Key, Group>*, 2> best = {};  // For labels, and for faults.
  std::array<uint64_t, 2> least = {UINT64_MAX, UINT64_MAX};
  std::erase_if(filled_, [&](std::pair<const Key, Group>* entry) {
    auto& [key, group] = *entry;
    const Worth worth = WorthOf(key, group.met);
    if (worth == Worth::kNone) {
      size_ -= group.states.size();
      group.states.clear();
      return true;
    }
    if (worth == Worth::kLater || Waits(key)) return false;
    const size_t purpose = worth == Worth::kLabels ? 0 : 1;
    if (const uint64_t cost = CostOf(key, group); cost < least[purpose]) {
      least[purpose] = cost;
      best[purpose] = entry;
    }
    return false;
  });
  has_work_for_labels_ = best[0] != nullptr;
  ++turns_;
  const bool is_fault_turn = turns_ % kTurnsPerFaultTurn == 0 && turns_ >= next_fault_turn_ &&
                             best[1] != nullptr && best[1]->first.timeouts == 0;
  was_fault_turn_ = is_fault_turn || best[0] == nullptr;
  auto* chosen = was_fault_turn_ ? best[1] : best[0];
  if (chosen == nullptr) return std::nullopt;

  // The oldest is the shallowest and the newest the deepest, and either may be the one.
  std::deque<State>& states = chosen->second.states;
  const bool takes_oldest = chosen->second.turns++ % 2 == 0;
  State state = std::move(takes_oldest ? states.front() : states.back());
  takes_oldest ? states.pop_front() : states.pop_back();
  --size_;
  if (states.empty()) std::erase(filled_, chosen);
  return state;
}

std::vector<sc_bound_name> Frontier::BoundsAwaited(bool for_labels) const {
  std::vector<sc_bound_name> bounds;
  for (const auto* entry : filled_) {
    const auto bound = static_cast<sc_bound_name>(std::max<int8_t>(entry->first.bound, 0));
    if (Waits(entry->first) && std::ranges::count(bounds, bound) == 0 &&
        WorthOf(entry->first, entry->second.met) >=
            (for_labels ? Worth::kLabels : Worth::kFaults)) {
      bounds.push_back(bound);
    }
  }
  return bounds;
}

LabelSet Frontier::Ahead() const {
  LabelSet labels = *world_.reach.none();
  for (const auto* entry : filled_) {
    if (!entry->first.is_seeded) (labels |= entry->first.ahead) |= entry->second.met;
  }
  return labels;
}

void Frontier::Shed(const std::string& reason) {
  const size_t kept = size_ / (2 * std::max<size_t>(filled_.size(), 1)) + 1;
  for (auto* entry : filled_) {
    auto& [key, group] = *entry;
    if (group.states.size() <= kept) continue;
    if (!key.is_seeded) world_.ledger.Bar(key.ahead | group.met, reason);
    size_ -= group.states.size() - kept;
    group.states.resize(kept);
    world_.is_exact = false;
  }
}

}  // namespace seacoral::symex
