#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_TIME_SLICER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_TIME_SLICER_H_

#include <cstdint>
#include <list>
#include <map>
#include <optional>

#include "absl/time/time.h"

namespace seacoral {

// Decides which of several analyzers may run, when there are fewer slots than analyzers. They take
// turns. The caller reports the time that passes, and names each member by a number.
class TimeSlicer {
 public:
  // With a floor, the time above it moves to the members that make progress, in proportion to their
  // progress per second, as in CoVeriTest. Without, each keeps the length of its turns.
  TimeSlicer(size_t slots, absl::Duration floor) : slots_(slots), floor_(floor) {}

  void Join(size_t member, absl::Duration turn);
  void Leave(size_t member);
  void SetTurn(size_t member, absl::Duration turn) { members_.at(member).turn = turn; }

  // Counts work. True if that ends the member's turn and another takes its slot.
  bool Spend(size_t member, absl::Duration time, uint32_t progress);

  bool IsRunning(size_t member) const;
  absl::Duration turn(size_t member) const { return members_.at(member).turn; }

 private:
  struct Member {
    absl::Duration turn;
    absl::Duration spent;  // Of this turn.
    uint32_t progress = 0;
    std::optional<double> rate;  // In its last whole turn.
  };

  void Reshare();

  const size_t slots_;
  const absl::Duration floor_;
  std::map<size_t, Member> members_;
  std::list<size_t> queue_;  // The first ones have the slots.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_TIME_SLICER_H_
