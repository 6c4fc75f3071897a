#include "lib/results/committed/test_data.h"

#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "lib/engine/language/stems.h"
#include "lib/results/committed/conclusions.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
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

// Whether the run would have read the stem's source, were that still a part of the project.
bool ShouldHaveSource(const Project& project, const Settings& settings, const std::string& stem) {
  const auto is_its = [&](const std::string& file) { return IsStemOfFile(stem, file); };
  // A source that does not compile may have the function, or include the header that has it.
  const bool has_missed = !project.missed_files().empty();
  if (std::ranges::any_of(project.missed_files(), is_its)) return false;
  if (settings.project.lists_all_files && !has_missed) return true;
  const auto is_outside = [](const std::string& file) { return fs::path(file).is_absolute(); };
  return !HasSourceOf(settings.project_dir, stem) &&
         std::ranges::none_of(project.provenance().sources, is_outside, &Provenance::Source::file);
}

bool IsChosen(const Settings& settings, const std::string& stem, const std::string& file) {
  const Settings::Project& project = settings.project;
  const auto has_it = [&](const fs::path& chosen) {
    return IsStemOfFile(stem, DisplayPath(chosen, settings.project_dir));
  };
  const auto names_it = [&](const std::string& pattern) {
    return MatchesFunction(pattern, file, FunctionOfStem(stem));
  };
  return (project.chosen_files.empty() || std::ranges::any_of(project.chosen_files, has_it)) &&
         (project.selection.empty() || std::ranges::any_of(project.selection, names_it));
}

// A folder is removed once its last file is gone.
void RemoveEmptyFolders(fs::path folder, const fs::path& top) {
  while (folder != top && rmdir(folder.c_str()) == 0) folder = folder.parent_path();
}

}  // namespace

absl::StatusOr<TestData> TestData::Survey(const Project& project, const Settings& settings) {
  TestData data(settings);
  const fs::path folder = settings.run.output / kTestDataFolder;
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
    SC_ASSIGN_OR_RETURN(TestFile tests, TestFile::Read(file, settings));
    const std::string stem = file.lexically_relative(folder).replace_extension();
    data.stems_.insert(stem);
    if (!project.HasStem(stem)) data.NoteIfOrphan(project, stem, std::move(tests));
  }
  return data;
}

void TestData::NoteIfOrphan(const Project& project, const std::string& stem, TestFile tests) {
  const std::vector<Provenance::Source>& sources = project.provenance().sources;
  const auto source = std::ranges::find_if(sources, [&](const Provenance::Source& one) {
    return IsStemOfFile(stem, one.file) && !IsStemOfAnother(settings_->project_dir, stem, one.file);
  });
  // A header of the same name can be there while the source itself does not compile.
  const bool was_read = source != sources.end() &&
                        std::ranges::none_of(project.missed_files(), [&](const std::string& file) {
                          return IsStemOfFile(stem, file);
                        });
  if (!was_read && !ShouldHaveSource(project, *settings_, stem)) {
    functions_not_given_.insert(FunctionOfStem(stem));
    return;
  }
  const std::string file = was_read ? source->file : "";
  orphans_[stem] = {std::move(tests), file, IsChosen(*settings_, stem, file)};
}

std::vector<std::string> TestData::UnchosenOrphans() const {
  std::vector<std::string> stems;
  for (const auto& [stem, orphan] : orphans_) {
    if (!orphan.is_chosen) stems.push_back(stem);
  }
  return stems;
}

fs::path TestData::FileOf(const std::string& stem, const std::string& extension) const {
  return settings_->run.output / kTestDataFolder / (stem + extension);
}

void TestData::Adopt(const std::string& stem, const std::string& to) {
  orphans_.erase(stem);
  if (to == stem) return;
  moves_[stem] = to;
  stems_.erase(stem);
  stems_.insert(to);
}

void TestData::RetireOrphans(
    const Project& project,
    const std::function<Consent(const UnitInfo&, const std::string&)>& consent, Report& report) {
  constexpr char kGone[] = "the sources have no such function";
  for (auto& [stem, orphan] : orphans_) {
    if (!orphan.is_chosen) continue;
    const UnitInfo unit = {
        .name = FunctionOfStem(stem), .function = FunctionOfStem(stem), .file = orphan.file};
    for (const StoredTest& test : orphan.tests.Tests()) {
      if (!consent || !MayRemove(test, consent(unit, test.name))) {
        report.retired.push_back(Retired(unit.function, test, kGone, project.CaseOf(test.text)));
        continue;
      }
      report.removed.push_back(
          {unit.function, test.name, kGone, test.requirements, project.CaseOf(test.text)});
      orphan.tests.Remove(test.name);
    }
    if (consent && orphan.tests.IsBlank()) {
      emptied_.push_back(stem);
    } else if (orphan.tests.HasChanged()) {
      Set(stem, ".toml", orphan.tests.Text());
    }
    if (orphan.tests.Tests().empty()) stems_.erase(stem);
  }
}

void TestData::Set(const std::string& stem, const std::string& extension, std::string text) {
  stems_.insert(stem);
  texts_[FileOf(stem, extension)] = std::move(text);
}

absl::Status TestData::Write(const Renames& renames) const {
  const fs::path& output = settings_->run.output;
  // Calls are renamed before any file moves, since only the files' old places tell the old names.
  for (const std::string& stem : renames.empty() ? std::set<std::string>() : stems_) {
    SC_ASSIGN_OR_RETURN(const TestFile tests,
                        TestFile::Read(FileOf(stem, ".toml"), *settings_, renames));
    if (tests.exists() && tests.HasChanged())
      SC_RETURN_IF_ERROR(WriteFile(FileOf(stem, ".toml"), tests.Text()));
  }
  for (const auto& [from, to] : moves_) {
    SC_RETURN_IF_ERROR(MakeDirectories(FileOf(to, "").parent_path()));
    for (const char* extension : {".proofs", ".toml"}) {
      if (rename(FileOf(from, extension).c_str(), FileOf(to, extension).c_str()) != 0 &&
          errno != ENOENT) {
        return SystemError("move " + FileOf(from, extension).string());
      }
    }
    RemoveEmptyFolders(FileOf(from, "").parent_path(), output);
  }
  for (const auto& [file, text] : texts_) SC_RETURN_IF_ERROR(WriteFile(file, text));
  for (const std::string& stem : emptied_) {
    unlink(FileOf(stem, ".proofs").c_str());
    if (unlink(FileOf(stem, ".toml").c_str()) != 0) {
      return SystemError("remove " + FileOf(stem, ".toml").string());
    }
    RemoveEmptyFolders(FileOf(stem, "").parent_path(), output);
  }
  for (const auto& [name, text] : {std::pair<const char*, const char*>{".gitignore", kGitignore},
                                   {".gitattributes", kGitattributes}}) {
    if (std::error_code error; !fs::exists(output / name, error))
      SC_RETURN_IF_ERROR(WriteFile(output / name, text));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
