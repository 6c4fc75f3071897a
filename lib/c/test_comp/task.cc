#include "lib/c/test_comp/task.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"

namespace seacoral {

absl::StatusOr<Property> ReadProperty(const std::filesystem::path& file) {
  SC_ASSIGN_OR_RETURN(const std::string text, ReadFile(file));
  Property property = {
      .text = std::string(absl::StripAsciiWhitespace(absl::StripPrefix(text, "\xEF\xBB\xBF")))};
  std::string bare = property.text;
  std::erase_if(bare, [](char c) { return absl::ascii_isspace(c); });
  absl::string_view rest = bare;
  if (absl::ConsumePrefix(&rest, "COVER(init(") && absl::ConsumeSuffix(&rest, ")))")) {
    property.entry = std::string(rest.substr(0, rest.find('(')));
    rest.remove_prefix(property.entry.size());
    if (rest == "()),FQL(COVEREDGES(@DECISIONEDGE") return property;
    if (absl::ConsumePrefix(&rest, "()),FQL(COVEREDGES(@CALL(") &&
        absl::ConsumeSuffix(&rest, ")")) {
      property.goal = std::string(rest);
      return property;
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat(file.string(),
                   ":1: expected COVER( init(main()), FQL(COVER EDGES(@DECISIONEDGE)) ), or the "
                   "same with @CALL(reach_error)"));
}

namespace {

// A task's definition lies beside its C file, and says which data model it is written for.
absl::Status TakeDataModel(Settings::Project& project) {
  const std::filesystem::path file =
      std::filesystem::path(project.files[0]).replace_extension(".yml");
  if (std::error_code error; !project.target.empty() || !std::filesystem::exists(file, error))
    return absl::OkStatus();
  SC_ASSIGN_OR_RETURN(const std::string text, ReadFile(file));
  llvm::SmallVector<llvm::StringRef> found;
  const llvm::Regex line("^[^#]*data_model['\"]? *: *['\"]?([A-Za-z0-9]*)", llvm::Regex::Newline);
  if (!line.match(text, &found) || found[1] == "LP64") return absl::OkStatus();
  if (found[1] != "ILP32") {
    return absl::InvalidArgumentError(absl::StrCat(
        file.string(), ": the data model ", Quoted(found[1].str()), " is neither ILP32 nor LP64"));
  }
  project.target = "i386-linux-gnu";
  return absl::OkStatus();
}

}  // namespace

absl::Status AdaptToTestComp(Settings& settings) {
  if (settings.test_comp.property.empty()) {
    return settings.test_comp.suite.empty()
               ? absl::OkStatus()
               : absl::InvalidArgumentError("test-comp.suite: it needs test-comp.property");
  }
  SC_ASSIGN_OR_RETURN(const Property property, ReadProperty(settings.test_comp.property));
  Settings::Project& project = settings.project;
  if (project.files.size() != 1)
    return absl::InvalidArgumentError("test-comp.property: a task is one C file");
  SC_RETURN_IF_ERROR(TakeDataModel(project));
  project.entrypoint = property.entry;
  project.selection = {property.entry};
  project.criteria = {property.goal.empty() ? "branch" : "FC"};
  if (!property.goal.empty()) project.functions_to_cover = {property.goal};
  project.max_calls = 1;
  project.is_whole_program = true;
  settings.fixtures.files.push_back(PrivateDirectory() / "test_comp/endings.c");
  return absl::OkStatus();
}

}  // namespace seacoral
