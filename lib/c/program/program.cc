#include "lib/c/program/program.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "lib/c/program/criteria/criterion.h"
#include "lib/c/program/glue.h"
#include "lib/c/program/parsed_file.h"
#include "lib/c/program/twin.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/thread.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

fs::path Absolute(const fs::path& path, const fs::path& base) {
  std::error_code error;
  return fs::absolute(base / path, error).lexically_normal();
}

// Makes the paths absolute, and drops those that name a file of `seen` again.
void Normalize(std::vector<fs::path>& paths, const fs::path& base, std::set<fs::path>& seen) {
  for (fs::path& path : paths) path = Absolute(path, base);
  std::erase_if(paths, [&](const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return !seen.insert(error ? path : real).second;
  });
}

bool IsHeader(const fs::path& path) { return path.extension() != ".c" && path.extension() != ".i"; }

// The stem is for people who read a stack, and the digest tells apart files that share it.
std::string FileId(const fs::path& path, const fs::path& project_dir) {
  std::string stem = path.stem().string();
  std::erase_if(stem, [](char c) { return !absl::ascii_isalpha(c); });
  return absl::StrCat(stem.empty() ? "file" : stem,
                      Digest(DisplayPath(path, project_dir)).substr(0, 8));
}

// Assumptions may use the file's macros and the entry point's parameters. Only a first parse can
// tell what those are, so the file that defines the entry point is then parsed again.
absl::StatusOr<ParsedFile> ParseWithAssumptions(const fs::path& path, const ProgramOptions& options,
                                                std::optional<GccVersion> gcc) {
  SC_ASSIGN_OR_RETURN(ParsedFile parsed, ParseFile(path, "", options, gcc));
  const std::vector<Function>& functions = parsed.file.functions;
  const auto entry = std::ranges::find(functions, options.entrypoint, &Function::name);
  if (options.assumptions.empty() || entry == functions.end()) return parsed;
  const auto& types = parsed.definitions[entry - functions.begin()].argument_types;
  if (!types) return parsed;
  return ParseFile(path, AssumptionsAppendix(*entry, *types, options.assumptions), options, gcc);
}

// No token can hold this, so it marks where each body starts and ends until the text is whole.
constexpr absl::string_view kBodyMark = "\n\1";

// The text without its marks. `bodies` gets where they were.
std::string Unmarked(const std::string& marked, const std::vector<Function>& functions,
                     std::vector<BodySpan>& bodies) {
  for (const Function& function : functions) bodies.push_back({function.name});
  std::string text;
  size_t marks = 0;
  for (const absl::string_view part : absl::StrSplit(marked, kBodyMark)) {
    absl::StrAppend(&text, part);
    if (marks == 2 * bodies.size()) break;
    BodySpan& body = bodies[marks / 2];
    (marks++ % 2 == 0 ? body.begin : body.end) = text.size();
  }
  return text;
}

// What labelled text needs under any criterion. `wraps` are the function's own.
void AddFixedWraps(const Definition& definition, std::vector<Wrap>& wraps) {
  // A hook needs its lvalue: it goes around what rebuilds that, and inside what takes its value.
  std::vector<Wrap> hooks = definition.target_checks;
  hooks.insert(hooks.end(), definition.surrounding_hooks.begin(),
               definition.surrounding_hooks.end());
  for (const Wrap& hook : hooks) {
    const auto rebuilds = [&](const Wrap& wrap) {
      return !wrap.parts.empty() && wrap.span.first == hook.span.first &&
             wrap.span.last == hook.span.last;
    };
    wraps.insert(std::find_if(wraps.rbegin(), wraps.rend(), rebuilds).base(), hook);
  }
  for (const Span call : definition.body.varying_calls) wraps.push_back({call, "(SC_VARIES,", ")"});
  for (const Span call : definition.body.volatile_calls)
    wraps.push_back({call, "(SC_COPIES_VOLATILE,", ")"});
  // Under its new name, `main` no longer returns 0 by reaching its end.
  if (const auto brace = definition.implicit_return) {
    wraps.push_back({{*brace, *brace}, "return 0;", ""});
  }
  if (!definition.opening.empty()) wraps.push_back({definition.body.span, definition.opening, "}"});
  wraps.push_back({definition.body.span, std::string(kBodyMark), std::string(kBodyMark)});
}

Twin TwinOf(ParsedFile& parsed, const ProgramOptions& options, std::set<std::string> differing) {
  differing.merge(WhatDiffersInTwin(parsed));
  Twin twin = {.differing = std::move(differing)};
  if (twin.differing.empty()) return twin;
  std::vector<Wrap> wraps;
  for (size_t i = 0; i < parsed.definitions.size(); ++i) {
    if (parsed.file.functions[i].is_weak) MakeReplaceable(i, parsed);
    std::vector<Wrap> own = parsed.definitions[i].other_choices;
    AddFixedWraps(parsed.definitions[i], own);
    std::ranges::move(own, std::back_inserter(wraps));
  }
  twin.text = Unmarked(
      absl::StrCat(Prologue(parsed.file.id), TwinPrologue(), PrintTokens(TwinTokens(parsed), wraps),
                   WriteGlue(options.entrypoint, parsed)),
      parsed.file.functions, twin.bodies);
  return twin;
}

// Where gcc takes other `#if` branches, the twin takes gcc's, so that tests pass under both.
Twin MakeTwin(ParsedFile& parsed, const ProgramOptions& options) {
  std::set<std::string> differing;
  std::vector<Mismatch*> mismatches;
  const auto note = [&](auto& declaration, const std::string& name) {
    if (!parsed.differs_for || !declaration.mismatch) return;
    differing.insert(name);
    mismatches.push_back(&*declaration.mismatch);
  };
  for (Function& function : parsed.file.functions) note(function, function.name);
  for (GlobalVariable& global : parsed.file.globals) note(global, "");
  if (mismatches.empty()) return TwinOf(parsed, options, {});
  absl::StatusOr<ParsedFile> as_gcc =
      ParseWithAssumptions(parsed.file.path, options, parsed.differs_for);
  if (as_gcc.ok()) {
    as_gcc->file.id = parsed.file.id;
    return TwinOf(*as_gcc, options, std::move(differing));
  }
  // Clang cannot read gcc's branches, so nothing tells what results they give.
  for (Mismatch* mismatch : mismatches) mismatch->changes_results = true;
  return TwinOf(parsed, options, {});
}

absl::StatusOr<SourceFile> Label(ParsedFile parsed, const std::vector<Criterion>& criteria,
                                 const ProgramOptions& options) {
  SourceFile& file = parsed.file;
  file.id = FileId(file.path, options.project_dir);
  std::set<uint32_t> user_files;
  for (const Token& token : parsed.text.tokens) {
    if (!token.is_system) user_files.insert(user_files.end(), token.file);
  }
  for (const uint32_t index : user_files) file.user_files.insert(parsed.text.files[index]);
  file.user_files.insert(file.path);
  std::vector<Wrap> wraps;
  std::string helpers;
  for (size_t i = 0; i < file.functions.size(); ++i) {
    Function& function = file.functions[i];
    if (function.is_weak) MakeReplaceable(i, parsed);
    const Definition& definition = parsed.definitions[i];
    SC_ASSIGN_OR_RETURN(
        Labelling labelling,
        LabelBody(definition.body, function.is_system ? std::vector<Criterion>() : criteria,
                  file.sites.size()));
    for (Site& site : labelling.sites) site.function = i;
    function.flow = definition.flow.WithLabels(labelling.sites);
    std::ranges::move(labelling.sites, std::back_inserter(file.sites));
    if (!function.is_variadic && !function.is_system && !file.machine.is_foreign())
      labelling.wraps.push_back(EntryHook(file, function, definition.body.span));
    AddFixedWraps(definition, labelling.wraps);
    std::ranges::move(labelling.wraps, std::back_inserter(wraps));
    helpers += labelling.helpers;
    AddUses(labelling.uses, function.uses);
    if (parsed.assumed && function.name == options.entrypoint)
      AddUses(*parsed.assumed, function.uses);
  }
  file.labelled = Unmarked(absl::StrCat(Prologue(file.id), helpers, PrintTokens(parsed.text, wraps),
                                        WriteGlue(options.entrypoint, parsed)),
                           file.functions, file.bodies);
  if (!AreMutants(options.criteria)) file.twin = MakeTwin(parsed, options);
  return std::move(file);
}

struct Reading {
  absl::StatusOr<SourceFile> file;
  std::set<fs::path> included;
};

// The syntax of a file is much larger than what is kept of it, so each is labelled at once.
Reading Read(const fs::path& path, const std::vector<Criterion>& criteria,
             const ProgramOptions& options) {
  Reading reading;
  llvm::thread(std::optional<unsigned>(kParserStackBytes), [&] {
    absl::StatusOr<ParsedFile> parsed = ParseWithAssumptions(path, options, std::nullopt);
    if (parsed.ok()) reading.included = std::move(parsed->included);
    reading.file = parsed.ok() ? Label(*std::move(parsed), criteria, options) : parsed.status();
  }).join();
  return reading;
}

// The translation units among `paths`: all but the headers that others include.
std::map<fs::path, absl::StatusOr<SourceFile>> ReadSources(const std::vector<fs::path>& paths,
                                                           const std::vector<Criterion>& criteria,
                                                           const ProgramOptions& options) {
  std::map<fs::path, absl::StatusOr<SourceFile>> units;
  std::set<fs::path> included;
  const auto keep = [&](const fs::path& path, Reading reading) {
    included.merge(reading.included);
    units.emplace(path, std::move(reading.file));
  };
  std::vector<fs::path> sources;
  std::ranges::remove_copy_if(paths, std::back_inserter(sources), IsHeader);
  std::vector<Reading> readings(sources.size());
  ForEachInParallel(sources.size(), options.jobs,
                    [&](size_t i) { readings[i] = Read(sources[i], criteria, options); });
  for (size_t i = 0; i < sources.size(); ++i) keep(sources[i], std::move(readings[i]));
  for (const fs::path& path : paths) {
    if (IsHeader(path) && !included.contains(path)) keep(path, Read(path, criteria, options));
  }
  // A header that fails by itself may yet be included by a later one.
  std::erase_if(units, [&](const auto& unit) {
    return IsHeader(unit.first) && included.contains(unit.first);
  });
  return units;
}

// Two paths may lead to one file.
void KeyByGivenPaths(ProgramOptions& options) {
  for (const fs::path& given : options.files) {
    if (options.own_builds.empty() || options.own_builds.contains(given)) continue;
    const auto same = std::ranges::find_if(options.own_builds, [&](const auto& own) {
      std::error_code error;
      return own.first.filename() == given.filename() && fs::equivalent(own.first, given, error);
    });
    if (same != options.own_builds.end()) options.own_builds[given] = same->second;
  }
}

}  // namespace

std::string ClangVersion() { return LLVM_VERSION_STRING; }

absl::StatusOr<Program> ReadProgram(const ProgramOptions& options) {
  SC_ASSIGN_OR_RETURN(const std::vector<Criterion> criteria, FindCriteria(options.criteria));
  ProgramOptions normal = options;
  std::set<fs::path> seen;
  // A file that is listed as both is a fixture, as when a pattern for the sources matches it.
  Normalize(normal.fixtures, options.project_dir, seen);
  Normalize(normal.files, options.project_dir, seen);
  std::vector<fs::path> others;
  others.reserve(options.own_builds.size());
  for (const auto& [path, build] : options.own_builds) others.push_back(path);
  Normalize(others, options.project_dir, seen);
  KeyByGivenPaths(normal);
  std::vector<fs::path> paths = normal.files;
  paths.insert(paths.end(), others.begin(), others.end());
  // A unit must be the same whichever files are chosen.
  if (!options.own_builds.empty()) std::ranges::sort(paths);
  const std::vector<fs::path>& given = options.chosen.empty() ? normal.files : options.chosen;

  Program program;
  auto sources =
      ReadSources(options.only.empty() ? paths : std::vector{options.only}, criteria, normal);
  for (const fs::path& path : paths) {
    const auto source = sources.find(path);
    if (source == sources.end()) continue;
    absl::StatusOr<SourceFile>& file = source->second;
    const bool is_given = given.empty() || std::ranges::count(given, path) > 0;
    if (file.ok()) {
      program.files.emplace_back(*std::move(file)).is_given = is_given;
    } else if (options.keeps_going || !is_given) {
      program.unread.push_back({path, is_given, std::string(file.status().message())});
    } else {
      return file.status();
    }
  }
  for (const fs::path& path : normal.fixtures) {
    SC_ASSIGN_OR_RETURN(program.files.emplace_back(), Read(path, {}, normal).file);
    program.files.back().is_fixture = true;
  }
  return program;
}

}  // namespace seacoral
