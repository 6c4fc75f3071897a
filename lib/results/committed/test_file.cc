#include "lib/results/committed/test_file.h"

#include <algorithm>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;

constexpr size_t kNameDigits = 6;
constexpr size_t kLongestName = 70;
constexpr int kMostNamesakes = 3;
constexpr char kPreamble[] =
    "# Tests written by SeaCoral. Commit this file: each run starts from it, and keeps these\n"
    "# expectations until `seacoral accept` takes new ones.\n";

bool IsNamePart(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// How the name of a test ends, if `namesakes` others have the same inputs.
std::string NameEnding(const StoredTest& test, int namesakes) {
  std::string digest = test.shows;
  for (const TestText::Line& line : test.text.inputs) absl::StrAppend(&digest, "\n", line.text);
  for (int i = 0; i <= namesakes; ++i) digest = Digest(digest);
  return "_" + digest.substr(0, kNameDigits);
}

bool HasGeneratedName(const StoredTest& test) {
  for (int namesakes = 0; namesakes < kMostNamesakes; ++namesakes) {
    if (test.name.ends_with(NameEnding(test, namesakes))) return true;
  }
  return false;
}

// It no longer fits once a person has changed the test's name or inputs.
std::string SealOf(const StoredTest& test) {
  return Digest(test.name + NameEnding(test, 0)).substr(0, kNameDigits);
}

std::string WithRenames(const std::string& text, const Renames& renames) {
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  for (const auto& [old, now] : renames) {
    for (std::string& line : lines) {
      absl::StrReplaceAll({{StrCat("function ", old, "\""), StrCat("function ", now, "\"")}},
                          &line);
      for (const char* before : {" = ", ": "})
        absl::StrReplaceAll({{StrCat(before, old, "("), StrCat(before, now, "(")}}, &line);
      if (!absl::StrContains(line, "::sc_set_up.")) continue;
      absl::StrReplaceAll({{StrCat(".", old, "."), StrCat(".", now, ".")}}, &line);
    }
  }
  return absl::StrJoin(lines, "\n");
}

std::vector<TestText::Line> AsLines(const std::vector<std::string>& texts) {
  std::vector<TestText::Line> lines;
  lines.reserve(texts.size());
  for (const std::string& text : texts) lines.push_back({text});
  return lines;
}

absl::Status CheckTest(const std::string& name, const TableFile::Table& table) {
  if (const absl::Status named = CheckTestName(name); !named.ok())
    return absl::DataLossError(StrCat(table.place(), ": ", named.message()));
  for (const TestText::Line& line : table.GetList("settings")) {
    const absl::Status known = CheckCallSetting(line.text);
    if (!known.ok()) return absl::DataLossError(StrCat(table.place(), ": ", known.message()));
  }
  return table.Check(
      {}, {"found-by", "seal", "notices", "requirements", "settings", "inputs", "expect", "shows"});
}

}  // namespace

absl::Status CheckTestName(const std::string& name) {
  if (name.starts_with("test_") && std::ranges::all_of(name, IsNamePart)) return absl::OkStatus();
  return absl::InvalidArgumentError("a test's name is test_, then letters, digits and underscores");
}

RetiredTest Retired(const std::string& entrypoint, const StoredTest& test,
                    const std::string& reason, TestCase data) {
  return {entrypoint, test.name,
          reason + (test.is_personal ? "; a person worked on it, so `accept' must name it" : ""),
          test.requirements, std::move(data)};
}

absl::StatusOr<TestFile> TestFile::Read(const std::filesystem::path& file, const Settings& settings,
                                        const Renames& renames) {
  TestFile read;
  read.file_.preamble = kPreamble;
  if (std::error_code error; !std::filesystem::exists(file, error)) return read;
  SC_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  const std::string text = WithRenames(bytes, renames);
  SC_ASSIGN_OR_RETURN(read.file_, TableFile::Parse(text, DisplayPath(file, settings.project_dir)));
  for (const auto& [name, table] : read.file_.tables) SC_RETURN_IF_ERROR(CheckTest(name, table));
  read.exists_ = true;
  read.is_renamed_ = text != bytes;
  read.first_text_ = read.Text();
  return read;
}

std::vector<StoredTest> TestFile::Tests() const {
  std::vector<StoredTest> tests;
  for (const auto& [name, table] : file_.tables) {
    StoredTest& test = tests.emplace_back(
        StoredTest{.name = name,
                   .found_by = table.Has("found-by") ? table.Get("found-by") : kAuthor,
                   .text = {table.GetList("inputs"), table.GetList("expect")},
                   .shows = table.Get("shows"),
                   .settings = TextsOf(table.GetList("settings")),
                   .requirements = TextsOf(table.GetList("requirements")),
                   .notices = TextsOf(table.GetList("notices"))});
    std::ranges::sort(test.settings);
    test.has_number = HasGeneratedName(test);
    test.is_personal = !table.Has("found-by") || table.Has("requirements") || table.HasComment() ||
                       !(test.has_number || table.Get("seal") == SealOf(test));
  }
  return tests;
}

bool TestFile::IsBlank() const {
  return file_.tables.empty() && (file_.preamble.empty() || file_.preamble == kPreamble);
}

// Cuts the name at the end of a word, and numbers it if that is taken.
std::string TestFile::FreeName(const std::string& wish) const {
  for (int number = 1;; ++number) {
    const std::string ending = number == 1 ? "" : StrCat("_", number);
    const size_t room = kLongestName - ending.size();
    const size_t cut = wish.size() <= room ? wish.size() : wish.rfind('_', room);
    const std::string name =
        wish.substr(0, cut > room / 2 || cut == wish.size() ? cut : room) + ending;
    if (!file_.tables.contains(name)) return name;
  }
}

std::string TestFile::Add(const std::string& function, const std::vector<std::string>& titles,
                          const StoredTest& test) {
  std::string stem = "test_" + function;
  std::ranges::replace_if(stem, std::not_fn(IsNamePart), '_');
  StoredTest named = test;
  const auto fits = [&](const std::string& title) {
    const std::string name = StrCat(stem, "_", title);
    return FreeName(name) == name;
  };
  if (!titles.empty() && named.name.empty()) {
    const auto title = std::ranges::find_if(titles, fits);
    named.name = FreeName(StrCat(stem, "_", title != titles.end() ? *title : titles.front()));
  }
  for (int namesakes = 0; named.name.empty() || file_.tables.contains(named.name); ++namesakes) {
    named.name = stem + NameEnding(test, namesakes);
  }
  TableFile::Table& table = file_.Open(named.name);
  if (!test.is_personal) table.Set("found-by", test.found_by);
  if (!test.is_personal && !titles.empty()) table.Set("seal", SealOf(named));
  if (!test.requirements.empty()) table.SetList("requirements", AsLines(test.requirements));
  if (!test.notices.empty()) table.SetList("notices", AsLines(test.notices));
  if (!test.settings.empty()) table.SetList("settings", AsLines(test.settings));
  table.SetList("inputs", test.text.inputs);
  Update(named);
  return named.name;
}

void TestFile::Update(const StoredTest& test) {
  TableFile::Table& table = file_.Open(test.name);
  test.settings.empty() ? table.Remove("settings")
                        : table.SetList("settings", AsLines(test.settings));
  table.Remove(test.shows.empty() ? "shows" : "expect");
  test.shows.empty() ? table.SetList("expect", test.text.results) : table.Set("shows", test.shows);
}

void TestFile::Join(TestFile other) {
  if (!exists_) file_.preamble = other.file_.preamble;
  const std::vector<StoredTest> ours = Tests();
  for (StoredTest& test : other.Tests()) {
    const auto is_it = [&](const StoredTest& one) {
      return one.text.inputs == test.text.inputs && (one.name == test.name || !test.is_personal);
    };
    if (std::ranges::any_of(ours, is_it)) continue;
    TableFile alone;
    const std::string old =
        alone.tables.insert(other.file_.tables.extract(test.name)).position->first;
    if (file_.tables.contains(old)) {
      test.name = FreeName(old);
      alone.Rename(old, test.name);
      if (!test.is_personal) alone.Open(test.name).Set("seal", SealOf(test));
    }
    file_.tables.merge(alone.tables);
  }
}

}  // namespace seacoral
