#include "lib/lifecycle/keeper.h"

#include <algorithm>
#include <set>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lib/campaign/ledger.h"
#include "lib/lifecycle/conclusions.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

constexpr size_t kNameDigits = 6;
constexpr char kPreamble[] =
    "# Tests written by SeaCoral. Commit this file: each run starts from it, and keeps these\n"
    "# expectations until `seacoral accept` takes new ones.\n";

bool IsNamePart(char c) { return absl::ascii_isalnum(c) || c == '_'; }

std::vector<std::string> Texts(const std::vector<TestText::Line>& lines) {
  std::vector<std::string> texts;
  texts.reserve(lines.size());
  for (const TestText::Line& line : lines) texts.push_back(line.text);
  return texts;
}

std::string HowItEnds(const Trial& trial) {
  return trial.fault.has_value() ? "triggers " + FindingTitle(*trial.fault)
                                 : "fails: " + trial.detail;
}

// What is worth a change to a committed file. Reasons and failures mention lines, and a search's
// key depends on what the machine has installed.
std::set<std::string> Essence(const std::vector<pb::Record>& conclusions) {
  std::set<std::string> essence;
  for (const pb::Record& record : conclusions) {
    if (record.has_proof() || record.has_refutation()) essence.insert(record.SerializeAsString());
    if (record.has_search()) essence.insert("searched");
  }
  return essence;
}

}  // namespace

absl::StatusOr<TableFile> ReadTestFile(const fs::path& file, const Settings& settings) {
  SC_ASSIGN_OR_RETURN(TableFile read,
                      TableFile::Read(file, DisplayPath(file, settings.project_dir)));
  for (const auto& [name, table] : read.tables) {
    if (!name.starts_with("test_") || !std::ranges::all_of(name, IsNamePart)) {
      return absl::DataLossError(table.place +
                                 ": a test's name is test_, then letters, digits and underscores");
    }
    SC_RETURN_IF_ERROR(table.Check({}, {"found-by", "inputs", "expect", "shows"}));
  }
  return read;
}

Keeper::Keeper(Job& job, const Notation& notation, const std::string& stem, Policy policy)
    : job_(job),
      notation_(notation),
      tests_name_(StrCat(kTestDataFolder, "/", stem, ".toml")),
      conclusions_name_(StrCat(kTestDataFolder, "/", stem, ".proofs")),
      policy_(std::move(policy)),
      code_(CodeOf(job.unit.fingerprint())),
      starts_clean_(Searches() && job.settings.run.clean_start) {}

fs::path Keeper::Path(const std::string& name) const { return job_.settings.run.output / name; }

absl::Status Keeper::ReadEntries() {
  const auto shown = [&](const std::string& name) {
    return DisplayPath(Path(name), job_.settings.project_dir);
  };
  std::error_code error;
  has_text_ = fs::exists(Path(tests_name_), error);
  SC_ASSIGN_OR_RETURN(file_, ReadTestFile(Path(tests_name_), job_.settings));
  SC_ASSIGN_OR_RETURN(conclusions_,
                      ReadConclusions(Path(conclusions_name_), shown(conclusions_name_), code_));
  job_.provers.DropOutdated(conclusions_);
  first_text_ = file_.Text();
  if (!has_text_) file_.preamble = kPreamble;
  for (auto& [name, table] : file_.tables) {
    Entry& entry =
        entries_.emplace_back(Entry{.name = name,
                                    .text = {table.values["inputs"], table.values["expect"]},
                                    .shows = table.Get("shows")});
    absl::StatusOr<pb::Test> test = notation_.Read(entry.text);
    if (absl::IsInvalidArgument(test.status())) {
      return absl::DataLossError(StrCat(shown(tests_name_), ":", test.status().message()));
    }
    entry.misfit = std::string(test.status().message());
    entry.test = std::move(test).value_or(pb::Test());
    entry.test.set_analyzer(table.values.contains("found-by") ? table.Get("found-by")
                                                              : "its author");
  }
  // A finding keeps its own test, even if a covering one now runs into it too.
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.shows.empty(), entry.name); });
  return absl::OkStatus();
}

bool Keeper::IsCurrent(const History& stored) const {
  std::set<std::string> inputs;
  for (const pb::Record& record : stored.records) {
    if (const pb::Test* test = TestOf(record); test != nullptr && !record.has_spare())
      inputs.insert(test->inputs());
  }
  return stored.fingerprint == job_.unit.fingerprint() &&
         std::ranges::includes(inputs, job_.pinned) &&
         std::ranges::includes(Essence(stored.records), Essence(conclusions_));
}

History Keeper::Import(const History& stored, const std::vector<pb::Test>& given) {
  const bool is_same = CodeOf(stored.fingerprint) == code_;
  // No unit has such a fingerprint, so the tests are replayed before they count.
  History history = {is_same || !conclusions_.empty() ? code_ + "/" : "/", conclusions_};
  const auto add = [&](const pb::Test& test) {
    pb::Test& added = *history.records.emplace_back().mutable_shrunk_test();
    added.set_analyzer(test.analyzer());
    added.set_inputs(test.inputs());
  };
  for (const Entry& entry : entries_) {
    if (entry.misfit.empty()) add(entry.test);
  }
  std::ranges::for_each(given, add);
  std::set<std::string> known;
  for (const pb::Record& record : conclusions_) known.insert(record.SerializeAsString());
  for (const pb::Record& record : stored.records) {
    const pb::Test* test = TestOf(record);
    if (test == nullptr) {
      if ((is_same || record.has_refutation()) && !known.contains(record.SerializeAsString()))
        history.records.push_back(record);
    } else if (job_.pinned.contains(test->inputs()) || IsUsers(*test)) {
      continue;
    } else if (Searches() || !has_text_) {
      history.records.push_back(record);
    } else {
      set_aside_.push_back(*test);
    }
  }
  return history;
}

absl::StatusOr<bool> Keeper::Load(const std::vector<pb::Test>& given) {
  SC_RETURN_IF_ERROR(ReadEntries());
  if (starts_clean_ || (!has_text_ && given.empty())) return false;
  for (const Entry& entry : entries_) {
    if (entry.misfit.empty()) job_.pinned.insert(entry.test.inputs());
  }
  SC_ASSIGN_OR_RETURN(const History stored, job_.archive.Load(job_.unit.entrypoint()));
  if (given.empty() && policy_.purpose != Purpose::kReplay && IsCurrent(stored)) return false;
  const bool is_outdated =
      !stored.fingerprint.empty() && stored.fingerprint != job_.unit.fingerprint();
  if (policy_.purpose == Purpose::kExport && is_outdated) return false;
  SC_RETURN_IF_ERROR(job_.archive.Replace(job_.unit.entrypoint(), Import(stored, given)));
  return true;
}

void Keeper::Record(const std::string& name, const pb::Test& test, const std::string& shows,
                    const TestText& text) {
  TableFile::Table& table = file_.Start(name);
  table.Add("found-by", test.analyzer());
  table.AddList("inputs", text.inputs);
  if (shows.empty()) {
    table.AddList("expect", text.results);
  } else {
    table.Add("shows", shows);
  }
}

// The name comes from the inputs, so two branches that add tests choose different ones.
absl::Status Keeper::Enter(const pb::Test& test, const std::string& shows, Settlement& settlement) {
  if (IsUsers(test) || settlement.names.contains(test.id())) return absl::OkStatus();
  SC_ASSIGN_OR_RETURN(const TestText text, notation_.Write(test));
  const std::string function = FunctionNamed(job_.unit.entrypoint());
  std::string stem = StrCat("test_", function.empty() ? job_.unit.entrypoint() : function, "_");
  std::ranges::replace_if(stem, std::not_fn(IsNamePart), '_');
  std::string digest = shows;
  for (const TestText::Line& line : text.inputs) absl::StrAppend(&digest, "\n", line.text);
  std::string name;
  do {
    digest = Digest(digest);
    name = stem + digest.substr(0, kNameDigits);
  } while (file_.tables.contains(name));
  Record(name, test, shows, text);
  settlement.names[test.id()] = name;
  return absl::OkStatus();
}

void Keeper::Retire(const Entry& entry, const std::string& reason, Settlement& settlement) {
  const bool is_accepted = Accepts(entry);
  if (starts_clean_ || is_accepted) file_.tables.erase(entry.name);
  if (!is_accepted) settlement.retired.push_back({job_.unit.entrypoint(), entry.name, reason});
}

absl::Status Keeper::SettleCovering(const Entry& entry, Results& results, Settlement& settlement) {
  auto kept = std::ranges::find_if(results.tests, [&](const pb::Test& test) {
    return test.inputs() == entry.test.inputs() && !IsUsers(test) &&
           !settlement.names.contains(test.id());
  });
  Trial trial = {.ending = Trial::Ending::kClean};
  if (kept != results.tests.end()) {
    trial.test = *kept;
  } else {
    SC_ASSIGN_OR_RETURN(trial, job_.judge.Confirm(entry.test.inputs()));
  }
  if (trial.ending == Trial::Ending::kRejected && !job_.unit.assumptions().empty()) {
    Retire(entry, "it is no longer a legal call: " + trial.detail, settlement);
    return absl::OkStatus();
  }
  const bool is_clean = trial.ending == Trial::Ending::kClean;
  ChangedTest change = {job_.unit.entrypoint(),
                        entry.name,
                        Texts(entry.text.inputs),
                        Texts(entry.text.results),
                        {HowItEnds(trial)}};
  TestText now;
  pb::Test stored = entry.test;
  if (is_clean) {
    SC_ASSIGN_OR_RETURN(now, notation_.Write(trial.test));
    change.actual = Texts(now.results);
    notation_.CancelOut(change.expected, change.actual);
  }
  if (is_clean && (!change.expected.empty() || !change.actual.empty())) {
    SC_ASSIGN_OR_RETURN(stored, job_.judge.Restate(entry.test));
    if (stored.outcome() != entry.test.outcome()) {
      SC_ASSIGN_OR_RETURN(const TestText restated, notation_.Write(stored));
      change.expected = Texts(restated.results);
      change.actual = Texts(now.results);
      notation_.CancelOut(change.expected, change.actual);
    }
  }
  const bool has_changed = !change.expected.empty() || !change.actual.empty();
  const bool gives_way = has_changed && Accepts(entry);
  if (has_changed && !gives_way) settlement.changed.push_back(std::move(change));
  if (kept == results.tests.end()) {
    if (has_changed ? gives_way && !is_clean : starts_clean_) {
      file_.tables.erase(entry.name);
      return absl::OkStatus();
    }
    kept = results.tests.insert(kept, is_clean ? trial.test : entry.test);
    kept->clear_labels();
    kept->set_id(++last_id_);
  }
  settlement.names[kept->id()] = entry.name;
  if (gives_way) {
    Record(entry.name, entry.test, "", now);
  } else if (has_changed) {
    kept->set_outcome(stored.outcome());
  }
  if (!starts_clean_) kept->set_analyzer(entry.test.analyzer());
  return absl::OkStatus();
}

absl::Status Keeper::AddFiles(Settlement& settlement) const {
  // A replay judges the text, and so must leave it alone.
  if (has_text_ && !Searches() && !policy_.accepts) return absl::OkStatus();
  if (const std::string text = file_.Text(); text != first_text_)
    settlement.files[tests_name_] = text;
  SC_ASSIGN_OR_RETURN(const History stored, job_.archive.Load(job_.unit.entrypoint()));
  const std::vector<pb::Record> conclusions = ConclusionsIn(stored);
  if (!policy_.accepts &&
      (settlement.files.contains(tests_name_) || Essence(conclusions) != Essence(conclusions_))) {
    settlement.files[conclusions_name_] = WriteConclusions(conclusions, code_);
  }
  return absl::OkStatus();
}

absl::StatusOr<Keeper::Settlement> Keeper::Settle(Results& results) {
  for (const pb::Test& test : set_aside_) {
    pb::Record record;
    record.mutable_spare()->set_analyzer(test.analyzer());
    record.mutable_spare()->set_inputs(test.inputs());
    SC_RETURN_IF_ERROR(job_.archive.Append(job_.unit.entrypoint(), record));
  }
  Settlement settlement;
  last_id_ = results.report.tests.size();
  for (const Entry& entry : entries_) {
    if (entry.shows.empty() && entry.misfit.empty()) {
      SC_RETURN_IF_ERROR(SettleCovering(entry, results, settlement));
    } else if (entry.shows.empty()) {
      Retire(entry, entry.misfit, settlement);
    } else {
      const auto found = std::ranges::find_if(results.findings, [&](const pb::Finding& finding) {
        return finding.kind() == entry.shows && finding.test().inputs() == entry.test.inputs();
      });
      // If the fault is mended, its inputs go on as a covering test.
      if (found == results.findings.end() ||
          !settlement.names.emplace(found->test().id(), entry.name).second) {
        file_.tables.erase(entry.name);
      }
    }
  }
  for (const pb::Test& test : results.tests) SC_RETURN_IF_ERROR(Enter(test, "", settlement));
  for (const pb::Finding& finding : results.findings) {
    SC_RETURN_IF_ERROR(Enter(finding.test(), finding.kind(), settlement));
  }
  for (Test& test : results.report.tests) {
    if (test.file.empty()) test.name = settlement.names[test.id];
  }
  SC_RETURN_IF_ERROR(AddFiles(settlement));
  return settlement;
}

}  // namespace seacoral
