#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_TRACK_RECORD_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_TRACK_RECORD_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace seacoral {

// How costly analyzers have fared on the units of a project so far. One that keeps running out of
// time with nothing decided sits out more and more of its turns. Thread-safe.
class TrackRecord {
 public:
  // A unit with more open labels than it has failed on is always worth a try.
  bool SitsOut(const std::string& analyzer, uint32_t open) {
    const std::scoped_lock lock(mutex_);
    Streak& streak = streaks_[analyzer];
    if (streak.to_sit_out == 0 || open > streak.most_open) return false;
    --streak.to_sit_out;
    return true;
  }

  void NoteSuccess(const std::string& analyzer) {
    const std::scoped_lock lock(mutex_);
    streaks_.erase(analyzer);
  }

  void NoteVainTurn(const std::string& analyzer, uint32_t open) {
    const std::scoped_lock lock(mutex_);
    Streak& streak = streaks_[analyzer];
    streak.most_open = std::max(streak.most_open, open);
    streak.to_sit_out = std::clamp(++streak.vain_turns - kTurnsOnTrust, 0, kMostSatOut);
  }

 private:
  static constexpr int kTurnsOnTrust = 2;
  static constexpr int kMostSatOut = 8;

  struct Streak {
    int vain_turns = 0;
    int to_sit_out = 0;
    uint32_t most_open = 0;
  };

  std::mutex mutex_;
  std::map<std::string, Streak> streaks_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_TRACK_RECORD_H_
