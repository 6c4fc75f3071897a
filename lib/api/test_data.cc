#include "lib/api/test_data.h"

#include <algorithm>
#include <system_error>

#include "lib/lifecycle/conclusions.h"
#include "lib/lifecycle/keeper.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr char kGitignore[] =
#include "embedded/output_folder.gitignore.inc"
    ;
constexpr char kGitattributes[] =
#include "embedded/output_folder.gitattributes.inc"
    ;

}  // namespace

absl::StatusOr<TestData> TestData::Survey(const Project& project, const Settings& settings) {
  TestData data;
  data.output_ = settings.run.output;
  const fs::path folder = data.output_ / kTestDataFolder;
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    files.push_back(entry->path());
  }
  std::ranges::sort(files);
  for (const fs::path& file : files) {
    if (file.extension() == ".proofs") {
      SC_ASSIGN_OR_RETURN(const std::vector<pb::Record> records,
                          ReadConclusions(file, DisplayPath(file, settings.project_dir), ""));
      std::ranges::copy(records, std::back_inserter(data.refutations_));
    }
    if (file.extension() != ".toml") continue;
    SC_ASSIGN_OR_RETURN(TableFile tests, ReadTestFile(file, settings));
    if (project.IsOrphan(file.lexically_relative(folder).replace_extension()))
      data.orphans_[file] = std::move(tests);
  }
  return data;
}

std::vector<RetiredTest> TestData::Orphans() const {
  std::vector<RetiredTest> tests;
  for (const auto& [file, own] : orphans_) {
    for (const auto& [name, table] : own.tables)
      tests.push_back({file.stem(), name, "the sources have no such function"});
  }
  return tests;
}

absl::Status TestData::Remove(const std::vector<RetiredTest>& tests) {
  for (auto& [file, own] : orphans_) {
    size_t removed = 0;
    for (const RetiredTest& test : tests)
      removed += test.entrypoint == file.stem() ? own.tables.erase(test.name) : 0;
    if (removed == 0) continue;
    if (!own.tables.empty()) {
      SC_RETURN_IF_ERROR(WriteFile(file, own.Text()));
      continue;
    }
    std::error_code error;
    fs::remove(fs::path(file).replace_extension(".proofs"), error);
    if (!fs::remove(file, error))
      return absl::UnavailableError("cannot remove " + file.string() + ": " + error.message());
  }
  return absl::OkStatus();
}

absl::Status TestData::Write(const OutputFiles& files) const {
  for (const auto& [name, text] : files) SC_RETURN_IF_ERROR(WriteFile(output_ / name, text));
  for (const auto& [name, text] : {std::pair<const char*, const char*>{".gitignore", kGitignore},
                                   {".gitattributes", kGitattributes}}) {
    if (std::error_code error; !fs::exists(output_ / name, error))
      SC_RETURN_IF_ERROR(WriteFile(output_ / name, text));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
