#include <ctime>
#include <filesystem>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/results/overall/merged.h"
#include "lib/results/report/documents.h"
#include "lib/results/report/report_json.h"
#include "lib/results/report/repository.h"
#include "lib/support/xml.h"
#include "seacoral/config.h"

namespace seacoral {
namespace {

using absl::StrCat;

struct Line {
  uint64_t hits = 0;
  std::vector<const Verdict*> verdicts;
};

using Lines = std::map<uint32_t, Line>;

// Labels stand for branches. Those that are proved or justified are not counted, as in the gates.
struct Tally : Coverage {
  void Add(const Line& line) {
    ++lines;
    lines_hit += line.hits > 0 ? 1 : 0;
    for (const Verdict* verdict : line.verdicts) Coverage::Add(*verdict);
  }

  void WriteRates(XmlElement element) const {
    const auto rate = [](size_t part, size_t whole) {
      return whole == 0 ? 1.0 : static_cast<double>(part) / static_cast<double>(whole);
    };
    element.With("line-rate", rate(lines_hit, lines))
        .With("branch-rate", rate(covered, covered + open))
        .With("complexity", 0);
  }

  size_t lines = 0;
  size_t lines_hit = 0;
};

std::map<std::string, Lines> LinesByFile(const Material& material, const Repository& repository) {
  std::map<std::string, Lines> files;
  for (const auto& [label, verdict] : MergeLabels(material.report)) {
    Line& line = files[repository.PathOf(label->file)][label->line];
    line.verdicts.push_back(verdict);
    if (verdict->overall == Verdict::Kind::kCovered) line.hits = 1;
  }
  if (material.measured == nullptr) return files;
  for (const auto& [file, coverage] : *material.measured) {
    Lines& lines = files[repository.PathOf(file)];
    for (const auto& [number, hits] : coverage.lines) lines[number].hits = hits;
  }
  return files;
}

void AddLine(XmlElement lines, uint32_t number, const Line& line) {
  Tally tally;
  tally.Add(line);
  const size_t counted = tally.covered + tally.open;
  XmlElement element = lines.Add("line")
                           .With("number", number)
                           .With("hits", line.hits)
                           .With("branch", counted > 0 ? "true" : "false");
  if (counted > 0)
    element.With("condition-coverage",
                 StrCat(100 * tally.covered / counted, "% (", tally.covered, "/", counted, ")"));
  if (line.verdicts.empty()) return;
  XmlElement conditions = element.Add("conditions");
  for (size_t i = 0; i < line.verdicts.size(); ++i) {
    conditions.Add("condition")
        .With("number", i)
        .With("type", StandingOf(*line.verdicts[i]))
        .With("coverage", line.verdicts[i]->overall == Verdict::Kind::kCovered ? "100%" : "0%");
  }
}

}  // namespace

absl::StatusOr<std::string> WriteCobertura(const Material& material) {
  pugi::xml_document document;
  XmlElement root = StartXml(document, "coverage");
  // Cobertura has no field for the provenance, so it goes in a comment, which cannot hold `--`.
  const std::string provenance =
      absl::StrReplaceAll(ProvenanceJson(material.report.provenance), {{"--", "-\\u002d"}});
  root.node.append_child(pugi::node_comment)
      .set_value(XmlText(StrCat(" ", provenance, " ")).c_str());
  const Repository repository(material.sources.project_dir());
  root.Add("sources").Add("source").SetText(repository.root().string());
  XmlElement packages = root.Add("packages");
  std::map<std::string, std::pair<XmlElement, Tally>> folders;
  Tally all;
  for (const auto& [file, lines] : LinesByFile(material, repository)) {
    const std::filesystem::path path = file;
    auto& [package, in_folder] = folders[path.parent_path()];
    if (package.node.empty()) {
      package = packages.Add("package").With(
          "name", path.has_parent_path() ? path.parent_path().string() : ".");
      package.Add("classes");
    }
    XmlElement element = XmlElement{package.node.first_child()}
                             .Add("class")
                             .With("name", path.filename().string())
                             .With("filename", file);
    element.Add("methods");
    const XmlElement listed = element.Add("lines");
    Tally in_file;
    for (const auto& [number, line] : lines) {
      AddLine(listed, number, line);
      for (Tally* tally : {&all, &in_folder, &in_file}) tally->Add(line);
    }
    in_file.WriteRates(element);
  }
  for (const auto& [name, folder] : folders) folder.second.WriteRates(folder.first);
  all.WriteRates(root);
  root.With("lines-covered", all.lines_hit)
      .With("lines-valid", all.lines)
      .With("branches-covered", all.covered)
      .With("branches-valid", all.covered + all.open)
      .With("version", "SeaCoral " + Version())
      .With("timestamp", std::time(nullptr));
  return XmlFile(document);
}

}  // namespace seacoral
