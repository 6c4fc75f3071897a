#ifndef SEACORAL_LIB_CAMPAIGN_JOB_H_
#define SEACORAL_LIB_CAMPAIGN_JOB_H_

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "lib/campaign/archive.h"
#include "lib/campaign/judge.h"
#include "lib/campaign/provers.h"
#include "lib/campaign/strategy.h"
#include "lib/config/settings.h"
#include "lib/support/process.h"
#include "seacoral/campaign.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// Everything that the work on one unit draws on.
struct Job {
  // What a unit gets as one of many.
  struct Quota {
    double seconds = HUGE_VAL;  // Less than run.time, if there is not enough for all.
    double set_up = 0;          // How long the clock may wait for the analyzers to be ready.
    size_t cores = 2;
    // If not empty, a search that has been made with this key and as much time is not made again.
    std::string key;
  };

  using Excuses = std::map<uint32_t, std::string>;  // Why a label needs no work in this unit.
  const pb::Unit& unit;
  const Settings& settings;
  const Plan& plan;
  Provers& provers;
  Judge& judge;
  Archive& archive;
  const Observer& observer;
  std::filesystem::path cache;
  std::filesystem::path scratch;  // In a folder that lasts as long as the run, for all its units.
  int cancel = -1;                // Readable once the user has cancelled. Never read.
  uint32_t memory_mb = 0;         // For each analyzer and its children. 0: no limit.
  Quota quota;
  std::function<Excuses()> take_excuses;  // Optional. Those that are new since the last call.
  std::set<std::string> pinned;  // Inputs of the tests that the suite is to keep as they are.

  bool Cancelled() const { return WaitReadable({cancel}, absl::ZeroDuration()).has_value(); }
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_CAMPAIGN_JOB_H_
