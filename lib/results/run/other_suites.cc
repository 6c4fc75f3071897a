#include "lib/results/run/other_suites.h"

#include <algorithm>

#include "lib/support/status.h"

namespace seacoral {

absl::Status AddOtherSuites(const SuiteUpdate& update, const ProjectReader& read_project,
                            const SuiteFolder& suites, UpdatedSuites& results) {
  const Pass& pass = update.pass;
  // Any suite may call a function that has been renamed.
  const bool may_have_renames = !update.moves.renames.empty() || !update.data.orphans().empty();
  const auto is_wanted = [&](const std::string& stem) {
    return !results.folders.contains(stem) && (may_have_renames || !suites.HasUsable(stem));
  };
  const bool is_partial =
      !pass.settings.project.selection.empty() || !pass.settings.project.chosen_files.empty();
  if (!is_partial || results.folders.contains("") ||
      std::ranges::none_of(update.data.stems(), is_wanted)) {
    return absl::OkStatus();
  }
  Settings whole = pass.settings;
  whole.project.selection = {};
  whole.project.chosen_files = {};
  whole.project.entrypoint.clear();
  whole.reports.documents = false;
  const absl::StatusOr<std::unique_ptr<Project>> project = read_project(whole);
  if (!project.ok()) return absl::OkStatus();
  SC_ASSIGN_OR_RETURN(Moves moves,
                      FindMoves(**project, whole, update.data, pass.folder, pass.cancel));
  moves.renames.insert(update.moves.renames.begin(), update.moves.renames.end());
  std::vector<size_t> units = (*project)->callees_first();
  std::erase_if(units, [&](size_t unit) {
    const std::string& stem = (*project)->units()[unit].stem;
    return !moves.old_stems.contains(unit) &&
           !(update.data.stems().contains(stem) && is_wanted(stem));
  });
  const Observer quiet = {
      .on_log = [&](Level, const std::string& text) { pass.observer.on_log(Level::kInfo, text); }};
  absl::StatusOr<UpdatedSuites> others = UpdateSuites(
      {{**project, whole, pass.plan, pass.provers, units, quiet, pass.folder, pass.cancel},
       Purpose::kReplay,
       nullptr,
       update.data,
       moves});
  // A suite that stays missing fails when it is made.
  if (!others.ok()) return absl::OkStatus();
  results.files.merge(others->files);
  results.folders.merge(others->folders);
  return absl::OkStatus();
}

}  // namespace seacoral
