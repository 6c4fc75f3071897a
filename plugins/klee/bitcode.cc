#include "klee/bitcode.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::klee {
namespace {

constexpr char kBackendHeader[] =
#include "embedded/backend.h.inc"
    ;

constexpr char kTarget[] =
#include "embedded/layout.h.inc"
//
#include "embedded/target.h.inc"
//
#include "embedded/allocation.c.inc"
#include "embedded/inputs.c.inc"
#include "embedded/labels.c.inc"
#include "embedded/library.c.inc"
#include "embedded/shapes.c.inc"
    ;

// As one file, which has its own headers in it already.
std::string TargetSource() {
  std::string source = kBackendHeader;
  for (const absl::string_view line : absl::StrSplit(kTarget, '\n')) {
    if (!absl::StartsWith(line, "#include \"")) absl::StrAppend(&source, line, "\n");
  }
  return source;
}

// What replay would hold against a test, but for memory errors, which KLEE sees by itself.
std::string Checks(const UnitCode& unit) {
  constexpr std::array<std::pair<const char*, const char*>, 7> kCheckOfKind = {
      {{"signed-integer-overflow", "signed-integer-overflow"},
       {"invalid-shift", "shift"},
       {"index-out-of-bounds", "array-bounds"},
       {"float-cast-overflow", "float-cast-overflow"},
       {"invalid-bool-load", "bool"},
       {"non-positive-vla-index", "vla-bound"},
       {"invalid-builtin-use", "builtin"}}};
  std::string checks = "integer-divide-by-zero";
  for (const auto& [kind, check] : kCheckOfKind) {
    if (std::ranges::count(unit.ignored_kinds, kind) == 0) absl::StrAppend(&checks, ",", check);
  }
  return checks;
}

absl::string_view FirstError(absl::string_view output) {
  for (const absl::string_view line : absl::StrSplit(output, '\n')) {
    if (absl::StrContains(line, "error: ")) return line;
  }
  return output.substr(0, output.find('\n'));
}

}  // namespace

absl::StatusOr<std::vector<std::filesystem::path>> CompileUnit(const plugin::Host& host,
                                                               const std::filesystem::path& clang) {
  // At -O0 each function is marked optnone, which keeps KLEE from folding its branches away.
  // -fcommon lets it link sources that each have `int count;` from a header.
  std::vector<std::string> flags = {"-O0",
                                    "-gline-tables-only",
                                    "-fno-stack-protector",
                                    "-fcommon",
                                    "-fsanitize=" + Checks(host.code()),
                                    "-fsanitize-minimal-runtime",
                                    "-fno-sanitize-recover=all"};
  // It would also keep KLEE from splitting vector operations, which it cannot run.
  if (std::ranges::any_of(host.code().sources, [](const CSource& source) {
        return absl::StrContains(source.labelled, "vector_size");
      })) {
    flags.insert(flags.end(), {"-Xclang", "-disable-O0-optnone"});
  }
  auto files = host.Compile({.product = SC_BUILD_BITCODE,
                             .header = kBackendHeader,
                             .sources = {TargetSource()},
                             .compile_flags = flags,
                             .compiler = clang});
  if (files.ok() || absl::IsCancelled(files.status())) return files;
  host.Log(SC_LOG_DEBUG, std::string(files.status().message()));
  return absl::InvalidArgumentError(absl::StrCat(
      clang.filename().string(),
      ", which KLEE needs, cannot compile this unit: ", FirstError(files.status().message())));
}

}  // namespace seacoral::klee
