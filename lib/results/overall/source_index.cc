#include "lib/results/overall/source_index.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/support/files.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;

constexpr size_t kDigits = 12;

// Without what a reformatting or a remark changes.
std::string Bare(std::string line) {
  const size_t remark = std::min(line.find("//"), line.find("/*"));
  if (remark != std::string::npos && remark > line.find_first_not_of(" \t")) line.erase(remark);
  std::erase_if(line, [](char c) { return absl::ascii_isspace(c); });
  return line;
}

}  // namespace

std::string FunctionOf(const Finding& finding) {
  return finding.stack.empty() ? "" : finding.stack[0].function;
}

std::string OldNames::FileOf(const Function& function) const {
  const auto found = files.find(function);
  return found != files.end() ? found->second : function.first;
}

std::string SourceIndex::DigestOf(const std::string& file, const std::string& function,
                                  const OldNames& old) const {
  const FunctionSpan* definition = Find(file, function);
  if (definition == nullptr) return "none";
  if (definition->wording.empty()) return definition->digest;
  // An assertion has the name of its file in it.
  return Digest(absl::StrReplaceAll(ReplaceIdentifiers(definition->wording, old.functions),
                                    {{file + '"', old.FileOf({file, function}) + '"'}}));
}

const FunctionSpan* SourceIndex::Find(const std::string& file, const std::string& function) const {
  const auto found = definitions_.find({file, function});
  return found == definitions_.end() ? nullptr : &found->second;
}

const std::vector<std::string>& SourceIndex::Lines(const std::string& file) {
  const auto [entry, is_new] = lines_.try_emplace(file);
  if (!is_new) return entry->second;
  const std::string bytes = ReadFile(project_dir_ / file).value_or("");
  const std::string text =
      absl::StrReplaceAll(absl::StripPrefix(bytes, "\xEF\xBB\xBF"), {{"\r\n", "\n"}, {"\r", "\n"}});
  if (!text.empty()) entry->second = absl::StrSplit(absl::StripSuffix(text, "\n"), '\n');
  return entry->second;
}

// The text of its line, and how many like it come before in its function.
std::string SourceIndex::Identity(const Finding& finding, const OldNames& old) {
  const std::string function = FunctionOf(finding);
  std::string identity =
      StrCat(old.FileOf({finding.file, function}), "\n",
             ReplaceIdentifiers(function, old.functions), "\n", finding.kind, "\n");
  const std::vector<std::string>& lines = Lines(finding.file);
  if (finding.grade == Finding::Grade::kResource) return identity;  // Its line is arbitrary.
  if (finding.line == 0 || finding.line > lines.size()) return StrCat(identity, finding.line);
  const std::string own = Bare(lines[finding.line - 1]);
  const FunctionSpan* definition = Find(finding.file, function);
  uint32_t earlier = 0;
  for (uint32_t line = definition != nullptr ? definition->first_line : 1; line < finding.line;
       ++line) {
    earlier += Bare(lines[line - 1]) == own ? 1 : 0;
  }
  return StrCat(identity, Bare(ReplaceIdentifiers(lines[finding.line - 1], old.functions)), "\n",
                earlier);
}

void SourceIndex::Fingerprint(Report& report, const OldNames& old) {
  for (UnitReport& unit : report.units) {
    std::map<std::string, uint32_t> repeats;
    for (Label& label : unit.labels) {
      const std::string identity =
          StrCat(old.FileOf({label.file, label.function}), "\n",
                 ReplaceIdentifiers(label.function, old.functions), "\n", label.criterion, "\n",
                 ReplaceIdentifiers(label.predicate, old.functions), "\n");
      label.fingerprint = Digest(StrCat(identity, repeats[identity]++)).substr(0, kDigits);
    }
    for (Finding& finding : unit.findings)
      finding.fingerprint = Digest(Identity(finding, old)).substr(0, kDigits);
  }
}

}  // namespace seacoral
