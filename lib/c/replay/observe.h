#ifndef SEACORAL_LIB_C_REPLAY_OBSERVE_H_
#define SEACORAL_LIB_C_REPLAY_OBSERVE_H_

#include "lib/c/replay/server.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// All that a paused run's result, input objects and globals hold or lead to. With
// `spells_out`, a text is also given element by element, for a run in which it may have no end.
Outcome Observe(const InputModel& model, const Instance& instance,
                const ReplayServer::Reply& paused, ReplayServer* server, bool spells_out);

// Adds the calls of stubs and the accesses to registers that a whole run has made.
void AddInteractions(const ReplayServer::Reply& ended, Outcome* outcome);

// Moves the checks that also held `before` the call to those that are kept. Returns the rest of
// `before`.
std::vector<Outcome::Check> SetKeptApart(std::vector<Outcome::Check> before, Outcome& after);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_OBSERVE_H_
