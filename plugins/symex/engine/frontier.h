#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_FRONTIER_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_FRONTIER_H_

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/run.h"

namespace seacoral::symex {

// The states that have yet to be followed, and the choice of which is next.
//
// States at one place form a group, and groups take turns, the nearer to a wanted label the more
// often. So a loop that spawns without end cannot crowd out the rest.
class Frontier {
 public:
  explicit Frontier(World* world)
      : world_(*world), offers_(world->code.instructions.size()), timeouts_(offers_.size()) {}

  void Add(State state);

  // Drops the states that can serve neither an open label nor the search for faults.
  std::optional<State> Next();

  // Whether the state could still decide a label, or show a fault that is worth showing.
  bool Matters(const State& state) const;

  // The bounds that some state waits for: one that may reach a wanted label, or any.
  std::vector<sc_bound_name> BoundsAwaited(bool for_labels) const;

  // Every label that some state has met or may meet. A seed's paths only repeat the others.
  LabelSet Ahead() const;

  // Drops about half of the states, barring the proofs that they stood in the way of.
  void Shed(const std::string& reason);

  // Faults at a place are offered a few times, or until one has its worst grade.
  bool SeeksFaultAt(Pc site) const { return offers_[site] < kMostOffers; }
  void NoteOffer(Pc site) { ++offers_[site]; }
  void SettleFaultAt(Pc site) { offers_[site] = kMostOffers; }

  // The other states at its place are likely to ask the same, so they too make way for the rest.
  void NoteTimeout(const State& state);

  bool has_work_for_labels() const { return has_work_for_labels_; }
  size_t size() const { return size_; }

 private:
  static constexpr uint8_t kMostOffers = 4;

  enum class Stage : uint8_t { kRunning, kClean, kFault, kCut };
  enum class Worth : uint8_t { kNone, kLater, kFaults, kLabels };

  struct Key {
    Pc pc = 0;
    Stage stage = Stage::kRunning;
    bool may_be_finding = false;
    bool is_untestable = false;
    bool shares = false;
    bool is_seeded = false;
    uint8_t timeouts = 0;
    int8_t bound = -1;  // That they wait for, and how far it must grow.
    uint64_t needs = 0;
    LabelSet ahead;

    bool operator<(const Key& other) const;
  };

  struct Group {
    std::deque<State> states;
    LabelSet met;  // By any that has been in it since it was last empty.
    uint64_t turns = 0;
  };

  Key KeyOf(const State& state) const;
  LabelSet MetBy(const State& state) const;
  Worth WorthOf(const Key& key, const LabelSet& met) const;
  bool Waits(const Key& key) const {
    return key.bound >= 0 && key.needs > world_.bounds[key.bound];
  }
  uint64_t CostOf(const Key& key, const Group& group);

  World& world_;
  std::map<Key, Group> groups_;
  std::vector<std::pair<const Key, Group>*> filled_;
  std::vector<uint8_t> offers_;
  std::vector<uint8_t> timeouts_;  // By place.
  uint64_t next_fault_turn_ = 0;
  bool was_fault_turn_ = false;
  LabelSet measured_for_;
  std::vector<uint32_t> distances_;
  uint64_t turns_ = 0;
  size_t size_ = 0;
  bool has_work_for_labels_ = true;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_FRONTIER_H_
