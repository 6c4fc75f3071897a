#include "lib/c/test_comp/xml_suite.h"

#include <algorithm>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "lib/c/test_comp/task.h"
#include "lib/c/unit/build.h"
#include "lib/support/file_digests.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "lib/support/xml.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/value.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

constexpr char kFolder[] = "test-suite/";
constexpr char kPrefix[] = "__VERIFIER_nondet_";
constexpr size_t kLongestNumber = 79;

std::string Doctype(const std::string& root) {
  return StrCat("PUBLIC \"+//IDN sosy-lab.org//DTD test-format ", root,
                " 1.1//EN\" \"https://sosy-lab.org/test-format/", root, "-1.1.dtd\"");
}

// The global with the answers of each such function, by the name of its type.
std::map<std::string, const Global*> AnswersByType(const UnitCode& unit) {
  std::map<std::string, const Global*> answers;
  for (const Stub& stub : unit.stubs) {
    absl::string_view type = stub.name;
    if (stub.answers.has_value() && absl::ConsumePrefix(&type, kPrefix))
      answers[std::string(type)] = &unit.model.globals[*stub.answers];
  }
  return answers;
}

Path ResultPath(uint64_t call) { return Path().Index(call).Member("result"); }

// As tracer.c takes them; nothing for a file that is no test.
absl::StatusOr<std::optional<std::string>> ReadNumbers(const fs::path& file) {
  SC_ASSIGN_OR_RETURN(const std::string text, ReadFile(file));
  const auto malformed = [&](ptrdiff_t offset, absl::string_view why) {
    const absl::string_view before =
        absl::string_view(text).substr(0, std::max<ptrdiff_t>(offset, 0));
    return absl::DataLossError(
        StrCat(file.string(), ":", std::ranges::count(before, '\n') + 1, ": ", why));
  };
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!parsed) return malformed(parsed.offset, parsed.description());
  if (document.child("testcase").empty()) return std::nullopt;
  std::string numbers;
  for (const pugi::xml_node input : document.child("testcase").children("input")) {
    const absl::string_view number = absl::StripAsciiWhitespace(input.text().get());
    const bool is_number =
        number.find_first_of("0123456789'") < 3 || number.find_first_of("inIN") < 2;
    if (!is_number || number.size() > kLongestNumber ||
        std::ranges::any_of(number, [](char c) { return absl::ascii_isspace(c); })) {
      return malformed(input.offset_debug(), "expected a number");
    }
    absl::StrAppend(&numbers, "* ", number, "\n");
  }
  return numbers;
}

}  // namespace

absl::StatusOr<std::vector<XmlSuite::Taken>> XmlSuite::Trace(const std::string& given) {
  const fs::path program = scratch_ / "tracer";
  if (std::error_code error; !fs::exists(program, error)) {
    SC_RETURN_IF_ERROR(MakeDirectories(scratch_));
    Command build = {.arguments = {unit_.clang, "-w", "-ffp-contract=off", "-ffunction-sections",
                                   "-Wl,--gc-sections", "-o", program, settings_.project.files[0],
                                   PrivateDirectory() / "test_comp/tracer.c", "-lm"},
                     .directory = settings_.project_dir};
    build.arguments.insert(build.arguments.end(), unit_.source_flags.begin(),
                           unit_.source_flags.end());
    build.arguments.insert(build.arguments.end(), unit_.link_flags.begin(), unit_.link_flags.end());
    if (!unit_.triple.empty()) {
      std::ranges::copy(ProcessFlags(), std::back_inserter(build.arguments));
      build.arguments.emplace_back("-no-pie");
    }
    SC_ASSIGN_OR_RETURN(const Completed built, RunToEnd(build, absl::Minutes(5), stop_));
    if (!built.exit.ok())
      return absl::InvalidArgumentError("test-comp.property: the task does not build by itself:\n" +
                                        built.output);
  }
  const fs::path folder = scratch_ / "run";
  SC_RETURN_IF_ERROR(ResetDirectory(folder));
  SC_RETURN_IF_ERROR(WriteFile(folder / "given", given));
  // However it ends, it has noted what it took.
  const absl::Status run =
      RunToEnd({.arguments = {program}, .directory = folder, .memory_mb = 2048, .contained = true},
               absl::Seconds(1 + (5 * unit_.test_timeout)), stop_)
          .status();
  if (!run.ok() && !absl::IsDeadlineExceeded(run)) return run;
  std::vector<Taken> taken;
  const std::string noted = ReadFile(folder / "taken").value_or("");
  for (const absl::string_view line : absl::StrSplit(noted, '\n')) {
    const std::vector<std::string> words = absl::StrSplit(line, ' ');
    std::string bits;
    if (words.size() == 3 && absl::CUnescape(words[1], &bits)) {
      taken.push_back({words[0], bits, words[2]});
    }
  }
  return taken;
}

absl::StatusOr<std::vector<pb::Test>> XmlSuite::Read(std::vector<std::string>& warnings) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(settings_.test_comp.suite, error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".xml") files.push_back(entry->path());
  }
  if (error || files.empty()) {
    return absl::NotFoundError(StrCat("test-comp.suite: ", settings_.test_comp.suite.string(), ": ",
                                      error ? error.message() : "it holds no XML file"));
  }
  std::ranges::sort(files);
  const std::map<std::string, const Global*> answers = AnswersByType(unit_);
  std::vector<pb::Test> tests;
  for (const fs::path& file : files) {
    SC_ASSIGN_OR_RETURN(const std::optional<std::string> numbers, ReadNumbers(file));
    if (!numbers.has_value()) continue;
    SC_ASSIGN_OR_RETURN(const std::vector<Taken> taken, Trace(*numbers));
    std::map<std::string, Value> variables;
    for (const Taken& value : taken) {
      Value& variable = variables[value.type];
      variable.SetBits(ResultPath(variable.parts.size()), value.bits);
    }
    TestInputs inputs;
    for (auto& [type, variable] : variables) {
      if (!answers.contains(type)) continue;
      const Global& global = *answers.at(type);
      const uint64_t most = unit_.model.types[global.type].count;
      if (variable.parts.size() > most) {
        warnings.push_back(StrCat(file.string(), ": only the first ", most, " values for ", kPrefix,
                                  type, " count, and the last of them repeats"));
      }
      inputs.globals.Member(global.name).parts = std::move(variable.parts);
    }
    pb::Test& test = tests.emplace_back();
    test.set_analyzer("test-comp");
    test.set_inputs(Serialize(inputs));
  }
  return tests;
}

absl::StatusOr<std::string> XmlSuite::Given(const pb::Test& test) const {
  const InputModel& model = unit_.model;
  SC_ASSIGN_OR_RETURN(const TestInputs inputs, ParseInputs(test.inputs()));
  std::string given;
  for (const auto& [type, global] : AnswersByType(unit_)) {
    const Value* answers = inputs.globals.Find(Path().Member(global->name));
    const Type& array = model.types[global->type];
    const Type& result = model.types[model.types[array.element].fields[0].type];
    for (uint64_t call = 0; answers != nullptr && call < array.count && IsScalar(result); ++call) {
      const Value* answer = answers->Find(ResultPath(call));
      const std::string bits =
          Normalize(result, 0, answer != nullptr ? answer->bits.value_or("") : "");
      absl::StrAppend(&given, type, " ", absl::BytesToHexString(bits), "\n");
    }
  }
  return given;
}

absl::StatusOr<std::string> XmlSuite::Metadata() const {
  SC_ASSIGN_OR_RETURN(const Property property, ReadProperty(settings_.test_comp.property));
  SC_ASSIGN_OR_RETURN(const std::string source, ReadFile(settings_.project.files[0]));
  const std::string hash = Sha256(source);
  // The time stays as long as the task does, so that a rerun changes no byte.
  pugi::xml_document old;
  old.load_file((settings_.run.output / kFolder / "metadata.xml").c_str());
  std::string time = old.document_element().child_value("creationtime");
  if (hash != old.document_element().child_value("programhash"))
    time = absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(), absl::UTCTimeZone());
  pugi::xml_document document;
  XmlElement root = StartXml(document, "test-metadata", Doctype("test-metadata"));
  root.Add("sourcecodelang").SetText("C");
  root.Add("producer").SetText("SeaCoral " SEACORAL_VERSION);
  root.Add("specification").SetText(property.text);
  root.Add("programfile").SetText(DisplayPath(settings_.project.files[0], settings_.project_dir));
  root.Add("programhash").SetText(hash);
  root.Add("entryfunction").SetText(property.entry);
  root.Add("architecture").SetText(StrCat(8 * unit_.model.target.pointer_size, "bit"));
  root.Add("creationtime").SetText(time);
  return XmlFile(document);
}

absl::StatusOr<std::map<std::string, std::string>> XmlSuite::Write(const SuiteContents& contents) {
  std::map<std::string, std::string> files;
  SC_ASSIGN_OR_RETURN(files[StrCat(kFolder, "metadata.xml")], Metadata());
  const bool seeks_call = !settings_.project.functions_to_cover.empty();
  for (const pb::Test& test : contents.tests) {
    SC_ASSIGN_OR_RETURN(const std::string given, Given(test));
    SC_ASSIGN_OR_RETURN(const std::vector<Taken> taken, Trace(given));
    pugi::xml_document document;
    XmlElement root = StartXml(document, "testcase", Doctype("testcase"));
    if (seeks_call && !test.labels().empty()) root.With("coversError", "true");
    for (const Taken& value : taken) root.Add("input").SetText(value.number);
    files[StrCat(kFolder, contents.names.at(test.id()), ".xml")] = XmlFile(document);
  }
  return files;
}

}  // namespace seacoral
