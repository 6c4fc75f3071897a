
#include <numeric>

#include "absl/strings/str_cat.h"
#include "lib/engine/language/served_unit.h"
#include "lib/support/file_digests.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

class ServedProject : public Project {
 public:
  ServedProject(const Settings& settings, const Tool& supplier)
      : settings_(settings), supplier_(supplier), server_(supplier.language_server) {}

  absl::Status Read() {
    language::Request request;
    language::Request::Read& read = *request.mutable_read();
    const Settings::Project& project = settings_.project;
    for (const fs::path& file : project.chosen_files.empty() ? project.files : project.chosen_files)
      read.add_files(file);
    read.mutable_entrypoints()->Assign(project.selection.begin(), project.selection.end());
    read.mutable_criteria()->Assign(project.criteria.begin(), project.criteria.end());
    read.set_test_timeout(settings_.run.test_timeout);
    if (const auto own = settings_.plugin_options.find(supplier_.name);
        own != settings_.plugin_options.end())
      read.mutable_options()->insert(own->second.begin(), own->second.end());
    SC_ASSIGN_OR_RETURN(reply_, server_.Ask(request, kServerPatience));
    if (reply_.units().empty()) return absl::NotFoundError("the sources define nothing to test");

    warnings_.assign(reply_.warnings().begin(), reply_.warnings().end());
    DescribeUnits();
    for (const language::Definition& one : reply_.definitions()) {
      definitions_[{Shown(one.place()), one.place().function()}] = {one.place().line(),
                                                                    one.last_line(), one.digest()};
    }
    AssignStems();
    for (const std::string& file : reply_.files()) {
      provenance_.sources.push_back(
          {DisplayPath(file, settings_.project_dir), Sha256(ReadFile(file).value_or(""))});
    }
    provenance_.criteria = project.criteria;
    provenance_.data_model = "that of " + supplier_.program;
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<UnitUnderTest>> Outline(size_t unit,
                                                         const Settings& settings) const override {
    return Make(unit, settings);
  }

  absl::StatusOr<std::unique_ptr<UnitUnderTest>> Make(size_t index,
                                                      const Settings& settings) const override {
    const language::Unit& given = reply_.units(static_cast<int>(index));
    pb::Unit unit;
    unit.set_entrypoint(given.name());
    unit.set_language(supplier_.languages[0]);
    unit.set_payload(given.payload());
    unit.mutable_assumptions()->Assign(given.assumptions().begin(), given.assumptions().end());
    for (const language::Label& one : given.labels()) {
      pb::Label& label = *unit.add_labels();
      label.set_id(unit.labels_size());
      label.set_file(Shown(one.place()));
      label.set_line(one.place().line());
      label.set_function(one.place().function());
      label.set_criterion(one.criterion());
      label.set_predicate(one.predicate());
    }
    unit.set_fingerprint(
        absl::StrCat(Digest(given.digest()), "/", Digest(unit.SerializeAsString())));
    return MakeServedUnit(server_, std::move(unit), settings);
  }

 private:
  std::string Shown(const language::Place& place) const {
    return DisplayPath(place.file(), settings_.project_dir);
  }

  void DescribeUnits() {
    const bool is_single = settings_.project.selection.size() == 1 && reply_.units_size() == 1;
    for (const language::Unit& given : reply_.units()) {
      units_.push_back({.name = given.name(),
                        .function = given.place().function(),
                        .file = Shown(given.place()),
                        .line = given.place().line(),
                        .is_only = is_single});
    }
    callees_first_.resize(units_.size());
    std::iota(callees_first_.begin(), callees_first_.end(), 0);
  }

  const Settings settings_;
  const Tool supplier_;
  mutable LanguageServer server_;
  language::Reply reply_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Project>> ReadServedProject(const Settings& settings,
                                                           const Tool& supplier) {
  auto project = std::make_unique<ServedProject>(settings, supplier);
  SC_RETURN_IF_ERROR(project->Read());
  return project;
}

}  // namespace seacoral
