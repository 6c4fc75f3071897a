#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/results/overall/merged.h"
#include "lib/results/report/documents.h"
#include "lib/support/xml.h"

namespace seacoral {
namespace {

using absl::StrCat;

constexpr const char* kEndings[][2] = {
    {"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}};

void AddProperty(XmlElement properties, const std::string& name, const std::string& value) {
  properties.Add("property").With("name", name).With("value", value);
}

void AddCounts(XmlElement element) {
  element.With("tests", element.node.select_nodes(".//testcase").size());
  for (const auto& [attribute, tag] : kEndings)
    element.With(attribute, element.node.select_nodes(StrCat(".//", tag).c_str()).size());
}

class SuiteWriter {
 public:
  SuiteWriter(XmlElement root, const std::string& name, const UnitReport* unit)
      : name_(name),
        unit_(unit),
        suite_(root.Add("testsuite").With("name", name)),
        properties_(suite_.Add("properties")) {
    if (unit != nullptr && !unit->file.empty()) suite_.With("file", unit->file);
  }
  SuiteWriter(const SuiteWriter&) = delete;
  SuiteWriter& operator=(const SuiteWriter&) = delete;
  ~SuiteWriter() { AddCounts(suite_); }

  XmlElement properties() const { return properties_; }

  XmlElement Case(const std::string& name) {
    return suite_.Add("testcase").With("classname", name_).With("name", name);
  }

  void AddChanged(const ChangedTest& test) {
    Case(test.name)
        .Add("failure")
        .With("type", "changed")
        .With("message", "its results have changed")
        .SetText(StrCat("inputs:\n  ", absl::StrJoin(test.inputs, "\n  "), "\nexpected:\n  ",
                        absl::StrJoin(test.expected, "\n  "), "\nnow:\n  ",
                        absl::StrJoin(test.actual, "\n  ")));
  }

  // Only a defect fails, since the other grades are often the callers' business.
  void AddFinding(const Finding& finding, const std::string& name) {
    const bool fails = finding.grade == Finding::Grade::kDefect && !finding.acceptance.has_value();
    std::string message = StrCat(GradeName(finding.grade), ": ", finding.kind, " at ", finding.file,
                                 ":", finding.line);
    if (finding.acceptance.has_value())
      absl::StrAppend(&message, ", accepted by ", finding.acceptance->ToString());
    XmlElement ending = Case(name).Add(fails ? "failure" : "skipped").With("message", message);
    if (fails) ending.With("type", finding.kind);
    ending.SetText(Describe(finding, *unit_));
  }

  void AddUnit(const std::multimap<std::string, const ChangedTest*>& changed) {
    std::map<std::string, size_t> counts = {
        {"covered", 0}, {"proved", 0}, {"justified", 0}, {"open", 0}};
    for (const Verdict& verdict : unit_->verdicts) ++counts[StandingOf(verdict)];
    for (const auto& [standing, count] : counts)
      AddProperty(properties_, "labels." + standing, StrCat(count));
    if (!unit_->failure.empty())
      Case("results").Add("error").With("message", "there are no results").SetText(unit_->failure);
    std::set<std::string> listed;
    for (auto [entry, end] = changed.equal_range(unit_->entrypoint); entry != end; ++entry) {
      AddChanged(*entry->second);
      listed.insert(entry->second->name);
    }
    for (const Test& test : unit_->tests) {
      if (const Finding* finding = FindingOf(*unit_, test)) {
        AddFinding(*finding, test.name);
      } else if (!listed.contains(test.name)) {
        Case(test.file.empty() ? test.name : test.file);
      }
    }
  }

 private:
  const std::string name_;
  const UnitReport* unit_;
  XmlElement suite_;
  XmlElement properties_;
};

// What is about the run as a whole.
void AddRun(XmlElement root, const Report& report) {
  SuiteWriter run(root, "SeaCoral", nullptr);
  const Provenance& provenance = report.provenance;
  AddProperty(run.properties(), "tools", absl::StrJoin(provenance.tools, ", "));
  AddProperty(run.properties(), "data-model", provenance.data_model);
  AddProperty(run.properties(), "criteria", absl::StrJoin(provenance.criteria, ", "));
  for (const Provenance::Source& source : provenance.sources) {
    AddProperty(run.properties(), "sha256:" + source.file, source.sha256);
    if (!source.flags.empty())
      AddProperty(run.properties(), "flags:" + source.file, absl::StrJoin(source.flags, " "));
  }
  for (const RetiredTest& test : report.retired)
    run.Case(test.name)
        .Add("failure")
        .With("type", "retired")
        .With("message", "retired: " + test.reason);
  for (const TraceRow& row : TraceOf(report)) {
    AddProperty(run.properties(), "requirement:" + row.requirement, row.test);
  }
  if (report.cancelled) run.Case("run").Add("error").With("message", "the run was cancelled");
}

}  // namespace

absl::StatusOr<std::string> WriteJunit(const Material& material) {
  pugi::xml_document document;
  XmlElement root = StartXml(document, "testsuites").With("name", material.title);
  AddRun(root, material.report);
  std::multimap<std::string, const ChangedTest*> changed;
  for (const ChangedTest& test : material.report.changed) changed.emplace(test.entrypoint, &test);
  for (const UnitReport& unit : material.report.units) {
    SuiteWriter(root, unit.entrypoint.empty() ? unit.file : unit.entrypoint, &unit)
        .AddUnit(changed);
  }
  AddCounts(root);
  root.node.remove_attribute("skipped");  // The schema has it on a suite only.
  return XmlFile(document);
}

}  // namespace seacoral
