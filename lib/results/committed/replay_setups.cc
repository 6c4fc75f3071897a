#include "lib/results/committed/replay_setups.h"

#include "absl/strings/str_cat.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {

absl::StatusOr<ReplaySetup> ReplaySetups::For(const CallSettings& settings) {
  auto found = made_.find(settings);
  if (found == made_.end()) {
    Made made;
    SC_ASSIGN_OR_RETURN(made.subject, project_.Make(unit_, WithOnly(settings, settings_)));
    const std::filesystem::path scratch = scratch_ / absl::StrCat("replay-", made_.size() + 1);
    SC_RETURN_IF_ERROR(MakeDirectories(scratch));
    made.notation = made.subject->MakeNotation();
    made.replayer = made.subject->MakeReplayer(cache_, scratch, stop_);
    found = made_.emplace(settings, std::move(made)).first;
  }
  return ReplaySetup{found->second.notation.get(), found->second.replayer.get()};
}

}  // namespace seacoral
