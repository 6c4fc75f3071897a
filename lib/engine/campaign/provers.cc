#include "lib/engine/campaign/provers.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/support/file_digests.h"
#include "lib/support/files.h"

namespace seacoral {
namespace {

constexpr size_t kDigestLength = 12;

// Keeps only the words after the last path, because proofs are committed and paths differ between
// machines.
std::string WithoutPaths(const std::string& program) {
  std::vector<std::string> words = absl::StrSplit(program, ' ', absl::SkipEmpty());
  const auto is_path = [](const std::string& word) { return absl::StrContains(word, '/'); };
  words.erase(words.begin(), std::find_if(words.rbegin(), words.rend(), is_path).base());
  return absl::StrJoin(words, " ");
}

}  // namespace

Provers::Provers(const std::vector<Tool>& tools) {
  for (const Tool& tool : tools) {
    if (!tool.proves) continue;
    // The digest catches a plugin that was changed without a new version number.
    const std::string digest = QuickDigest(ReadFile(tool.path).value_or(""));
    versions_[tool.name] = {absl::StrCat(tool.version, "+", digest.substr(0, kDigestLength)),
                            WithoutPaths(tool.program)};
  }
}

std::string Provers::VersionOf(const std::string& analyzer) const {
  const auto found = versions_.find(analyzer);
  if (found == versions_.end()) return "";
  const Version& version = found->second;
  return absl::StrCat(version.plugin, version.program.empty() ? "" : " with ", version.program);
}

// A machine that only replays need not have the programs that made the proofs.
bool Provers::IsCurrent(const std::string& analyzer, const std::string& version) const {
  const auto found = versions_.find(analyzer);
  return found != versions_.end() &&
         (version == VersionOf(analyzer) ||
          (found->second.program.empty() && version.starts_with(found->second.plugin)));
}

void Provers::DropOutdated(std::vector<pb::Record>& records) const {
  std::erase_if(records, [&](const pb::Record& record) {
    if (record.has_proof()) return !IsCurrent(record.proof().analyzer(), record.proof().version());
    if (record.has_mutant_proof())
      return !IsCurrent(record.mutant_proof().analyzer(), record.mutant_proof().version());
    return record.has_refutation() &&
           !IsCurrent(record.refutation().analyzer(), record.refutation().version());
  });
}

void Provers::Learn(std::vector<pb::Record> records) {
  DropOutdated(records);
  const std::scoped_lock lock(mutex_);
  for (const pb::Record& record : records) {
    if (record.has_refutation()) refuted_.insert(record.refutation().analyzer());
  }
}

std::set<std::string> Provers::Refuted() const {
  const std::scoped_lock lock(mutex_);
  return refuted_;
}

std::string Provers::Key() const {
  std::string key = absl::StrJoin(Refuted(), " ");
  for (const auto& [name, version] : versions_) absl::StrAppend(&key, "\n", name, VersionOf(name));
  return key;
}

}  // namespace seacoral
