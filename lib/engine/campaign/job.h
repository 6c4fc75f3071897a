#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_JOB_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_JOB_H_

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lib/config/settings.h"
#include "lib/engine/campaign/provers.h"
#include "lib/engine/campaign/strategy.h"
#include "lib/engine/campaign/track_record.h"
#include "lib/engine/language/mutant_judge.h"
#include "lib/engine/language/replayer.h"
#include "lib/engine/store/store.h"
#include "lib/support/process.h"
#include "seacoral/campaign.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

struct Results;

// Everything that the work on one unit draws on.
struct Job {
  // What a unit gets as one of many.
  struct Quota {
    double seconds = HUGE_VAL;     // Less than run.time, if there is not enough for all.
    double set_up = 0;             // How long the clock may wait for the analyzers to be ready.
    bool has_free_builds = false;  // Without set_up: the time that builds take is added afterwards.
    double spare = 0;              // What other units have left, for the work after the search.
    size_t cores = 2;
    // If not empty, a search that has been made with this key and as much time is not made again.
    std::string key;
  };

  // Labels that another unit has decided, each with the reason to give for leaving it alone.
  using DecidedElsewhere = std::map<uint32_t, std::string>;

  // The unit's mutants.
  struct Mutation {
    const pb::Unit& unit;
    MutantJudge& judge;
    MutantJudge::Mutants own;  // Those of the entry point, or all if it is the only one.
    std::function<MutantJudge::Mutants()> noticed_elsewhere;
  };

  const pb::Unit& unit;
  const Settings& settings;
  const Plan& plan;
  Provers& provers;
  Replayer& replayer;
  Store& store;
  const Observer& observer;
  std::filesystem::path cache;
  std::filesystem::path scratch;  // In a folder that lasts as long as the run, for all its units.
  int cancel = -1;                // Readable once the user has cancelled. Never read.
  uint32_t memory_mb = 0;         // For each analyzer and its children. 0: no limit.
  Quota quota;
  // Optional. Gives those that are new since the last call.
  std::function<DecidedElsewhere()> take_decided_elsewhere;
  // Optional. The faults of its callees that it may show to be defects.
  std::function<std::vector<pb::Finding>()> suspects;
  std::set<std::string> pinned;  // Inputs of the tests that the suite is to keep as they are.
  // If not empty, a search has just been made, and a short one is to go on from these inputs.
  std::vector<std::string> late_seeds;
  // Optional. Inputs that get further than these results, for a search that has stalled.
  std::function<std::vector<std::string>(const Results&)> seeds_for;
  // Optional. Gives up to so many further seconds, to a search in which labels are still falling.
  std::function<double(double)> take_more_time;
  TrackRecord* track_record = nullptr;  // Null for a unit that is not one of many.
  const Mutation* mutation = nullptr;   // Null if none are to be tried.

  bool Cancelled() const { return WaitReadable({cancel}, absl::ZeroDuration()).has_value(); }
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_JOB_H_
