#include "lib/engine/language/served_unit.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

class ServedReplayer : public Replayer {
 public:
  ServedReplayer(LanguageServer& server, const pb::Unit& unit, const Settings& settings)
      : server_(server), unit_(unit), settings_(settings) {}

  absl::Status Prepare() override { return absl::OkStatus(); }

  absl::StatusOr<Trial> Try(const std::string& inputs) override {
    if (ToUtf8(inputs) != inputs) return Trial{.detail = "it is not text"};
    language::Request request;
    request.mutable_replay()->set_payload(unit_.payload());
    request.mutable_replay()->set_inputs(inputs);
    // The server keeps the time itself. This is for when the code under test has taken it down.
    const absl::Duration patience = absl::Seconds(4 * settings_.run.test_timeout + 2);
    const absl::StatusOr<language::Reply> reply = server_.Ask(request, patience);
    if (absl::IsAborted(reply.status()))
      return Trial{.ending = Trial::Ending::kFailed,
                   .detail = std::string(reply.status().message())};
    SC_RETURN_IF_ERROR(reply.status());
    return ToTrial(*reply);
  }

  absl::StatusOr<Trial> Confirm(const std::string& inputs) override { return Try(inputs); }

  absl::StatusOr<std::optional<pb::Finding>> Diagnose(const std::string& inputs,
                                                      absl::Time /*deadline*/) override {
    SC_ASSIGN_OR_RETURN(Trial trial, Try(inputs));
    if (trial.fault.has_value()) *trial.fault->mutable_test() = trial.test;
    return trial.fault;
  }

  // The protocol has no way to make inputs smaller; analyzers are to offer small ones.
  absl::StatusOr<std::string> Shrink(const std::string& inputs,
                                     const std::vector<uint32_t>& /*labels*/,
                                     const std::vector<std::string>& /*observations*/,
                                     absl::Time /*deadline*/) override {
    return inputs;
  }

 private:
  Trial ToTrial(const language::Reply& reply) const {
    if (!reply.rejection().empty()) return {.detail = reply.rejection()};
    Trial trial = {.ending = reply.has_fault() ? Trial::Ending::kFailed : Trial::Ending::kClean};
    pb::Test& test = trial.test;
    test.set_language(unit_.language());
    test.set_inputs(reply.test().inputs());
    test.set_summary(reply.test().inputs());
    test.set_outcome(absl::StrJoin(reply.test().outcome(), "\n"));
    test.mutable_observations()->Assign(reply.observations().begin(), reply.observations().end());
    const std::set<uint32_t> labels(reply.labels().begin(), reply.labels().end());
    for (const uint32_t label : labels) {
      if (label >= 1 && label <= static_cast<uint32_t>(unit_.labels_size())) test.add_labels(label);
    }
    if (!reply.has_fault()) return trial;
    const language::Fault& fault = reply.fault();
    if (std::ranges::count(settings_.rte.ignore, fault.kind()) > 0) {
      trial.detail = fault.kind() + ", which rte.ignore names";
      return trial;
    }
    pb::Finding& finding = trial.fault.emplace();
    finding.set_kind(fault.kind());
    finding.set_grade(fault.grade() == language::Fault::RESOURCE       ? pb::RESOURCE
                      : fault.grade() == language::Fault::PRECONDITION ? pb::PRECONDITION
                                                                       : pb::DEFECT);
    finding.set_file(DisplayPath(fault.place().file(), settings_.project_dir));
    finding.set_line(fault.place().line());
    finding.set_explanation(fault.explanation());
    pb::Frame& frame = *finding.add_stack();
    frame.set_function(fault.place().function());
    frame.set_file(finding.file());
    frame.set_line(finding.line());
    return trial;
  }

  LanguageServer& server_;
  const pb::Unit& unit_;
  const Settings& settings_;
};

// For tests whose inputs are one line of text, and whose outcome is lines of text.
class TextNotation : public Notation {
 public:
  absl::StatusOr<TestText> Write(const pb::Test& test) const override {
    TestText text = {.inputs = {{test.inputs()}}};
    for (const absl::string_view line : absl::StrSplit(test.outcome(), '\n', absl::SkipEmpty()))
      text.results.push_back({std::string(line)});
    return text;
  }

  absl::StatusOr<pb::Test> Read(const TestText& text) const override {
    if (text.inputs.size() != 1)
      return absl::FailedPreconditionError("its inputs are not one line");
    pb::Test test;
    test.set_inputs(text.inputs[0].text);
    test.set_outcome(
        absl::StrJoin(text.results, "\n",
                      [](std::string* out, const TestText::Line& line) { *out += line.text; }));
    return test;
  }

  absl::StatusOr<Difference> Compare(const pb::Test& expected,
                                     const pb::Test& actual) const override {
    Difference all = {TextsOf(Write(expected)->results), TextsOf(Write(actual)->results)};
    return all.expected == all.actual ? Difference() : all;
  }
};

class ServedUnit : public UnitUnderTest {
 public:
  ServedUnit(LanguageServer& server, pb::Unit unit, Settings settings)
      : server_(server), unit_(std::move(unit)), settings_(std::move(settings)) {}

  const pb::Unit& unit() const override { return unit_; }
  std::unique_ptr<Notation> MakeNotation() const override {
    return std::make_unique<TextNotation>();
  }

  std::unique_ptr<Replayer> MakeReplayer(const fs::path& /*cache*/, const fs::path& /*scratch*/,
                                         int /*stop*/) const override {
    return std::make_unique<ServedReplayer>(server_, unit_, settings_);
  }

  absl::StatusOr<Suite> Export(SuiteContents contents, const fs::path& /*scratch*/) const override {
    language::Request request;
    language::Request::Export& wanted = *request.mutable_export_();
    wanted.set_payload(unit_.payload());
    wanted.set_folder(settings_.run.output / contents.subfolder);
    std::map<std::string, language::Test> by_name;
    const auto add = [&](const pb::Test& test, const std::string& shows) {
      language::Test& added = by_name[contents.names[test.id()]];
      added.set_name(contents.names[test.id()]);
      added.set_inputs(test.inputs());
      for (const absl::string_view line : absl::StrSplit(test.outcome(), '\n', absl::SkipEmpty()))
        added.add_outcome(std::string(line));
      added.set_shows(shows);
    };
    for (const pb::Test& test : contents.tests) add(test, "");
    for (const pb::Finding& finding : contents.findings) add(finding.test(), finding.kind());
    for (auto& [name, test] : by_name) *wanted.add_tests() = std::move(test);
    SC_ASSIGN_OR_RETURN(const language::Reply reply, server_.Ask(request, kServerPatience));
    Suite suite = {.code = {reply.code().begin(), reply.code().end()}};
    for (const auto& [name, text] : reply.suite()) {
      if (fs::path(name).filename() != name)
        return absl::InvalidArgumentError("the language's server names the file " + Quoted(name));
      suite.files[fs::path(contents.subfolder) / name] = text;
    }
    return suite;
  }

 private:
  LanguageServer& server_;
  const pb::Unit unit_;
  const Settings settings_;
};

}  // namespace

std::unique_ptr<UnitUnderTest> MakeServedUnit(LanguageServer& server, pb::Unit unit,
                                              const Settings& settings) {
  return std::make_unique<ServedUnit>(server, std::move(unit), settings);
}

}  // namespace seacoral
