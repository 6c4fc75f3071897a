#ifndef SEACORAL_LIB_C_REPLAY_OBSERVE_H_
#define SEACORAL_LIB_C_REPLAY_OBSERVE_H_

#include "lib/c/replay/server.h"
#include "lib/c/unit/instance.h"
#include "seacoral/c_unit.pb.h"

namespace seacoral {

// All that a paused run's result, input objects and globals hold or lead to. With
// `spells_out`, a text is also given element by element, for a run in which it may have no end.
pb::COutcome Observe(const pb::InputModel& model, const Instance& instance,
                     const ReplayServer::Reply& paused, ReplayServer* server, bool spells_out);

// Adds the calls of stubs and the accesses to registers that a whole run has made.
void AddInteractions(const ReplayServer::Reply& ended, pb::COutcome* outcome);

// `after`, without the checks that held before the call.
pb::COutcome Changes(const pb::COutcome& before, const pb::COutcome& after);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_OBSERVE_H_
