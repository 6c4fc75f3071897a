#include "lib/c/contracts/frama_c.h"

#include <algorithm>
#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/c/contracts/quote.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrAppend;
using absl::StrCat;
using Words = std::vector<std::string>;

constexpr char kPrelude[] =
#include "embedded/prelude.c.in.inc"
    ;
constexpr char kMain[] =
#include "embedded/main.c.in.inc"
    ;

constexpr char kAliasPrefix[] = "sc_file_";
constexpr char kGlueMarker[] = "# 1 \"<seacoral>\" 3\n";
constexpr int kLeastVersion = 25;
constexpr absl::Duration kPatience = absl::Minutes(5);

Words FramaC(const Words& more) {
  Words words = {"frama-c", "-no-autoload-plugins"};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::string Ask(const char* option) {
  const absl::StatusOr<Completed> run = RunToEnd({.arguments = FramaC({option})}, kPatience);
  return run.ok() && run->exit.ok() ? std::string(absl::StripAsciiWhitespace(run->output)) : "";
}

// One of Frama-C's messages: "[source] file:line: Warning: text", on several lines.
struct Message {
  std::string source;
  fs::path file;
  uint32_t line = 0;
  bool is_warning = false;
  std::string text;
};

Message ParseMessage(absl::string_view printed, const FileAliases& aliases) {
  const std::string whole = JoinLines(printed);
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(absl::StripPrefix(whole, "["), absl::MaxSplits("] ", 1));
  Message message = {.source = parts.first};
  absl::string_view text = parts.second;
  const std::vector<absl::string_view> place = absl::StrSplit(text, absl::MaxSplits(':', 2));
  if (place.size() == 3 && absl::SimpleAtoi(place[1], &message.line)) {
    message.file = aliases.FileNamed(place[0]);
    text = absl::StripLeadingAsciiWhitespace(place[2]);
  }
  message.is_warning = absl::ConsumePrefix(&text, "Warning: ");
  // What follows these is advice for Frama-C's own users, or of the preprocessed text.
  for (const char* end : {" Ignoring ", " Location: ", " Please report", " The full backtrace"}) {
    text = text.substr(0, text.find(end));
  }
  message.text = std::string(text.substr(0, text.find_last_not_of(".:") + 1));
  return message;
}

// Frama-C would lay out and compute values otherwise than the tests do.
absl::Status CheckDataModel(const CSource& source) {
  for (const std::string& flag : source.labelled_flags) {
    for (const char* start : {"-funsigned-char", "-fno-signed-char", "-fshort-", "-fpack-struct",
                              "-mms-bitfields", "-mlong-double-"}) {
      if (flag.starts_with(start))
        return absl::UnimplementedError("Frama-C does not model " + flag);
    }
  }
  return absl::OkStatus();
}

class Translator {
 public:
  Translator(const UnitCode& unit, fs::path folder) : unit_(unit), folder_(std::move(folder)) {}

  absl::StatusOr<EAcslOutput> Run() && {
    // Warnings about Clang's predefined macros, which come twice, are off.
    Words arguments = FramaC(
        {"-load-module=e_acsl", "-no-unicode", "-machdep=gcc_x86_64", "-c11", "-no-frama-c-stdlib",
         "-cpp-frama-c-compliant", "-cpp-command=\"$SC_CLANG\" -E -C -w",
         "-kernel-warn-key=annot-error=active", "-remove-unused-specified-functions"});
    for (const CSource& source : unit_.sources) {
      SC_RETURN_IF_ERROR(CheckDataModel(source));
      SC_ASSIGN_OR_RETURN(const std::string macros, Preprocess(source, {"-dM"}, "/dev/null"));
      SC_ASSIGN_OR_RETURN(const std::string text, Prepare(source));
      arguments.push_back(source.id + ".c");
      SC_RETURN_IF_ERROR(WriteFile(folder_ / arguments.back(), macros + text));
    }
    SC_RETURN_IF_ERROR(WriteFile(folder_ / "main.c", kMain));
    // The harness builds the inputs out of E-ACSL's sight, so it cannot tell what needs tracking.
    arguments.insert(arguments.end(),
                     {"main.c", "-e-acsl", "-e-acsl-full-mtracking", "-e-acsl-no-assert-print-data",
                      "-then-last", "-print", "-ocode=translation.c"});
    SC_ASSIGN_OR_RETURN(
        const Completed run,
        RunToEnd({.arguments = arguments,
                  .directory = folder_,
                  .environment = {"SC_CLANG=" + unit_.clang, "PWD=" + folder_.string()}},
                 kPatience));
    std::vector<Message> messages;
    for (const absl::string_view printed : absl::StrSplit(run.output, "\n[")) {
      messages.push_back(ParseMessage(printed, output_.aliases));
    }
    if (!run.exit.ok()) return absl::InvalidArgumentError(WhyFailed(messages, run));
    AddWarnings(messages);
    output_.program = ReadFile(folder_ / "translation.c").value_or("");
    if (output_.program.empty()) return absl::UnknownError("Frama-C wrote no translation");
    return std::move(output_);
  }

 private:
  absl::StatusOr<std::string> Preprocess(const CSource& source, const Words& mode,
                                         const fs::path& file) const {
    const fs::path product = folder_ / "preprocessed";
    Words words = {unit_.clang,      "-E",       "-w",
                   "-D__SEACORAL__", "-isystem", PrivateDirectory() / "include"};
    words.insert(words.end(), mode.begin(), mode.end());
    words.insert(words.end(), source.flags.begin(), source.flags.end());
    words.insert(words.end(), {"-x", "c", file, "-o", product});
    SC_ASSIGN_OR_RETURN(const Completed run,
                        RunToEnd({.arguments = words, .directory = unit_.project_dir}, kPatience));
    if (run.exit.ok()) return ReadFile(product);
    return absl::InvalidArgumentError(run.output.substr(0, run.output.find('\n')));
  }

  // The source with its headers and comments. Frama-C expands the macros, in annotations too.
  absl::StatusOr<std::string> Prepare(const CSource& source) {
    SC_ASSIGN_OR_RETURN(const std::string included,
                        Preprocess(source, {"-C", "-fdirectives-only"}, source.path));
    std::string text = kPrelude;
    for (const std::string& name : unit_.shadowing) {
      StrAppend(&text, "#define ", name, " sc_user_", name, "\n");
    }
    for (const absl::string_view line : absl::StrSplit(included, '\n')) {
      StrAppend(&text, WithAlias(line), "\n");
    }
    for (const std::string& macro : source.macros) StrAppend(&text, "#undef ", macro, "\n");
    const absl::string_view labelled = source.labelled;
    const absl::string_view glue = labelled.substr(labelled.rfind(kGlueMarker));
    return StrCat(text, "# 1 \"glue\"\n", absl::StripPrefix(glue, kGlueMarker));
  }

  std::string WithAlias(absl::string_view line) {
    const size_t open = line.find('"');
    const size_t close = line.rfind('"');
    uint32_t number = 0;
    std::string file;
    if (!absl::StartsWith(line, "# ") || open == close ||
        !absl::SimpleAtoi(line.substr(1, open - 1), &number) ||
        !absl::CUnescape(line.substr(open + 1, close - open - 1), &file)) {
      return std::string(line);
    }
    const fs::path path = (fs::path(unit_.project_dir) / file).lexically_normal();
    return StrCat("# ", number, " \"", output_.aliases.Of(path), "\"");
  }

  std::string PlaceOf(const Message& message) const {
    if (message.file.empty()) return "";
    return StrCat(DisplayPath(message.file, unit_.project_dir), ":", message.line, ": ");
  }

  std::string WhyFailed(const std::vector<Message>& messages, const Completed& run) const {
    const auto found = std::ranges::find_if(messages, [](const Message& message) {
      const std::string text = absl::AsciiStrToLower(message.text);
      return !message.is_warning &&
             (absl::StrContains(text, "error") || absl::StrContains(text, "failure"));
    });
    if (found != messages.end()) {
      return StrCat("Frama-C cannot read the sources: ", PlaceOf(*found), found->text);
    }
    const auto last = std::find_if(messages.rbegin(), messages.rend(),
                                   [](const Message& message) { return !message.file.empty(); });
    if (last == messages.rend() || last->is_warning) {
      return "Frama-C " + run.exit.Describe() + " while translating the sources";
    }
    return StrCat("Frama-C cannot read the sources: ", PlaceOf(*last), last->text);
  }

  void AddWarnings(const std::vector<Message>& messages) {
    Words& warnings = output_.warnings;
    bool has_assigns = false;
    for (const Message& message : messages) {
      std::string warning;
      if (!message.is_warning || message.file.empty()) continue;
      if (message.source == "kernel:annot-error") {
        warning = StrCat(PlaceOf(message), "Frama-C ignores the whole annotation that has ",
                         QuoteLine(message.file, message.line), ": ", message.text);
      } else if (message.source != "e-acsl") {
        continue;
      } else if (!absl::StrContains(message.text, "`assigns")) {
        warning = StrCat(PlaceOf(message), QuoteLine(message.file, message.line),
                         " is not checked: ", message.text);
      } else if (!std::exchange(has_assigns, true)) {
        warning = StrCat(PlaceOf(message), "E-ACSL checks no `assigns' clause, here or elsewhere");
      }
      if (!warning.empty() && std::ranges::count(warnings, warning) == 0) {
        warnings.push_back(warning);
      }
    }
  }

  const UnitCode& unit_;
  const fs::path folder_;
  EAcslOutput output_;
};

}  // namespace

std::string FileAliases::Of(const fs::path& file) {
  const size_t index = std::ranges::find(files_, file) - files_.begin();
  if (index == files_.size()) files_.push_back(file);
  return StrCat(kAliasPrefix, index);
}

fs::path FileAliases::FileNamed(absl::string_view alias) const {
  size_t index = 0;
  const bool is_alias = absl::ConsumePrefix(&alias, kAliasPrefix) &&
                        absl::SimpleAtoi(alias, &index) && index < files_.size();
  return is_alias ? files_[index] : fs::path();
}

absl::StatusOr<EAcsl> FindEAcsl() {
  const long version = std::strtol(Ask("-version").c_str(), nullptr, 10);
  if (version <= 0) {
    return absl::FailedPreconditionError(
        "eacsl.enable: checking contracts needs Frama-C, and no `frama-c' on the PATH works; "
        "run `make extras` where you built SeaCoral, or install the package frama-c-base");
  }
  if (version < kLeastVersion) {
    return absl::FailedPreconditionError(StrCat("eacsl.enable: frama-c is version ", version,
                                                ", and ", kLeastVersion, " or later is needed"));
  }
  const EAcsl found = {fs::path(Ask("-print-share-path")) / "e-acsl/e_acsl_rtl.c",
                       fs::path(Ask("-print-lib-path")) / "e-acsl/libeacsl-dlmalloc.a"};
  for (const fs::path& file : {found.runtime_source, found.allocator}) {
    std::error_code error;
    if (fs::exists(file, error)) continue;
    return absl::FailedPreconditionError(
        StrCat("eacsl.enable: this Frama-C lacks E-ACSL's runtime: there is no ", file.string()));
  }
  return found;
}

absl::StatusOr<EAcslOutput> RunEAcsl(const UnitCode& unit) {
  std::error_code error;
  std::string folder = fs::temp_directory_path(error) / "seacoral-eacsl-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return SystemError("make a temporary folder");
  const absl::Cleanup remove = [&] { fs::remove_all(folder, error); };
  return Translator(unit, fs::canonical(folder, error)).Run();
}

}  // namespace seacoral
