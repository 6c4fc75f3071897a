#include "lib/results/committed/packed_results.h"

#include <algorithm>
#include <map>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "lib/results/committed/conclusions.h"
#include "lib/results/committed/packed_results.pb.h"
#include "lib/results/committed/test_file.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr char kFormat[] = "seacoral-results";

bool IsTestData(const fs::path& name) {
  return name.is_relative() && std::count(name.begin(), name.end(), "..") == 0 &&
         (name.extension() == ".toml" || name.extension() == ".proofs");
}

absl::StatusOr<std::string> JoinTests(const fs::path& ours, const fs::path& theirs,
                                      const Settings& settings) {
  SC_ASSIGN_OR_RETURN(TestFile joined, TestFile::Read(ours, settings));
  SC_ASSIGN_OR_RETURN(TestFile more, TestFile::Read(theirs, settings));
  joined.Join(std::move(more));
  return joined.Text();
}

absl::StatusOr<std::string> JoinConclusions(const fs::path& ours, const fs::path& theirs,
                                            const std::string& shown) {
  SC_RETURN_IF_ERROR(ReadConclusions(theirs, shown, "").status());
  SC_ASSIGN_OR_RETURN(const std::string more, ReadFile(theirs));
  const std::string both = absl::StrCat(ReadFile(ours).value_or(""), "\n", more);
  std::string joined;
  std::set<absl::string_view> seen;
  for (const absl::string_view line : absl::StrSplit(both, '\n', absl::SkipEmpty())) {
    if (seen.insert(line).second) absl::StrAppend(&joined, line, "\n");
  }
  return joined;
}

}  // namespace

absl::StatusOr<std::string> PackTestData(const fs::path& output) {
  const fs::path folder = output / kTestDataFolder;
  std::error_code error;
  if (!fs::exists(folder, error) && !fs::exists(output / "report.json", error))
    return absl::NotFoundError(Quoted(output.string()) + " is not an output folder of SeaCoral's");
  std::set<fs::path> names;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (const fs::path name = entry->path().lexically_relative(folder); IsTestData(name))
      names.insert(name);
  }
  if (error && error != std::errc::no_such_file_or_directory)
    return absl::UnavailableError("cannot read " + folder.string() + ": " + error.message());
  pb::PackedResults packed;
  packed.set_format(kFormat);
  for (const fs::path& name : names) {
    pb::PackedResults::File& file = *packed.add_files();
    file.set_name(name);
    SC_ASSIGN_OR_RETURN(*file.mutable_text(), ReadFile(folder / name));
  }
  return packed.SerializeAsString();
}

absl::Status ImportTestData(const std::string& bytes, const Settings& settings,
                            const fs::path& scratch) {
  pb::PackedResults packed;
  if (!packed.ParseFromString(bytes) || packed.format() != kFormat)
    return absl::InvalidArgumentError("these are not results that SeaCoral has packed");
  std::map<fs::path, std::string> files;
  for (const pb::PackedResults::File& file : packed.files()) {
    const fs::path name = file.name();
    if (!IsTestData(name))
      return absl::InvalidArgumentError("the results name the file " + Quoted(file.name()));
    const fs::path ours = settings.run.output / kTestDataFolder / name;
    const fs::path theirs = scratch / name;
    SC_RETURN_IF_ERROR(WriteFile(theirs, file.text()));
    SC_ASSIGN_OR_RETURN(files[ours], name.extension() == ".toml"
                                         ? JoinTests(ours, theirs, settings)
                                         : JoinConclusions(ours, theirs, name));
  }
  for (const auto& [file, text] : files) SC_RETURN_IF_ERROR(WriteFile(file, text));
  return absl::OkStatus();
}

}  // namespace seacoral
