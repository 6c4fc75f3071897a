#include "lib/engine/campaign/pairs.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace seacoral {
namespace {

using GoalIds = google::protobuf::RepeatedField<uint32_t>;
using Kind = Verdict::Kind;

// One side of a pairing.
struct Side {
  Side(const GoalIds& goals, KindOfGoal kind_of) {
    for (const uint32_t goal : goals) {
      const Kind kind = kind_of(goal);
      if (kind == Kind::kCovered) met.push_back(goal);
      if (kind == Kind::kUnknown) unknown.push_back(goal);
    }
  }

  bool is_dead() const { return met.empty() && unknown.empty(); }

  std::vector<uint32_t> met;
  std::vector<uint32_t> unknown;
};

void Append(const auto& goals, std::vector<uint32_t>& to) {
  to.insert(to.end(), goals.begin(), goals.end());
}

Standing Covered(uint32_t first, uint32_t second, bool is_fallback) {
  return {.kind = Kind::kCovered, .first = first, .second = second, .is_fallback = is_fallback};
}

}  // namespace

std::vector<uint32_t> PairedGoals(const pb::Label& label) {
  std::vector<uint32_t> goals;
  for (const pb::Label::Pairing& pairing : label.pairings()) {
    Append(pairing.firsts(), goals);
    Append(pairing.seconds(), goals);
  }
  return goals;
}

Standing Assess(const pb::Label& objective, KindOfGoal kind_of) {
  Standing standing;
  std::vector<uint32_t> completing;
  std::vector<uint32_t> starting;
  std::vector<uint32_t> proved;
  for (const pb::Label::Pairing& pairing : objective.pairings()) {
    const Side firsts(pairing.firsts(), kind_of);
    const Side seconds(pairing.seconds(), kind_of);
    if (firsts.is_dead() || seconds.is_dead()) {
      Append(firsts.is_dead() ? pairing.firsts() : pairing.seconds(), proved);
    } else if (!firsts.met.empty() && !seconds.met.empty()) {
      standing = Covered(firsts.met.front(), seconds.met.front(), pairing.is_fallback());
      if (!pairing.is_fallback()) return standing;
    } else if (firsts.met.empty() && seconds.met.empty()) {
      Append(firsts.unknown, starting);
      Append(seconds.unknown, starting);
    } else {
      Append(firsts.met.empty() ? firsts.unknown : seconds.unknown, completing);
      if (standing.kind == Kind::kCovered) continue;
      if (standing.first == 0 && !firsts.met.empty()) standing.first = firsts.met.front();
      if (standing.second == 0 && !seconds.met.empty()) standing.second = seconds.met.front();
    }
  }
  standing.wanted = std::move(completing);
  Append(starting, standing.wanted);
  if (standing.kind == Kind::kUnknown && standing.wanted.empty()) {
    return {.kind = Kind::kUncoverable, .proved = std::move(proved)};
  }
  return standing;
}

std::vector<Demand> DemandsOf(const pb::Label& objective, KindOfGoal kind_of) {
  const Standing standing = Assess(objective, kind_of);
  std::vector<Demand> demands;
  if (standing.kind != Kind::kCovered) {
    for (const uint32_t half : {standing.first, standing.second}) {
      if (half != 0) demands.push_back(DemandFor(half));
    }
    return demands;
  }
  Demand& ways = demands.emplace_back();
  for (const pb::Label::Pairing& pairing : objective.pairings()) {
    const Side firsts(pairing.firsts(), kind_of);
    const Side seconds(pairing.seconds(), kind_of);
    if (firsts.met.empty() || seconds.met.empty()) continue;
    if (pairing.is_fallback() && !standing.is_fallback) continue;
    pb::Label::Pairing& way = ways.emplace_back();
    way.mutable_firsts()->Assign(firsts.met.begin(), firsts.met.end());
    way.mutable_seconds()->Assign(seconds.met.begin(), seconds.met.end());
  }
  return demands;
}

Demand DemandFor(uint32_t goal) {
  Demand demand(1);
  demand.front().add_firsts(goal);
  demand.front().add_seconds(goal);
  return demand;
}

uint32_t ShownAs(const pb::Unit& unit, uint32_t label) {
  const pb::Label& goal = unit.labels(static_cast<int>(label) - 1);
  if (!goal.is_goal()) return label;
  // A goal that is in no pairing goes to the nearest label before it.
  const auto kinship = [&](const pb::Label& other) {
    const std::pair place(other.line(), other.column());
    const bool pairs_it = std::ranges::count(PairedGoals(other), label) > 0;
    return std::tuple(!other.is_goal(), pairs_it, other.function() == goal.function(),
                      other.criterion() == goal.criterion(),
                      place <= std::pair(goal.line(), goal.column()), place);
  };
  const auto nearest = std::ranges::max_element(unit.labels(), {}, kinship);
  return std::distance(unit.labels().begin(), nearest) + 1;
}

}  // namespace seacoral
