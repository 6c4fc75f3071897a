// The klee analyzer: finds KLEE and the Clang that goes with it.
#include <cstdlib>
#include <string>

#include "absl/strings/str_cat.h"
#include "klee/options.h"
#include "klee/session.h"
#include "seacoral/kit/decline.h"
#include "seacoral/kit/program.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::klee {
namespace {

namespace fs = std::filesystem;

// KLEE reads only bitcode of the LLVM that it was built with.
absl::StatusOr<fs::path> FindClang(const plugin::Program& klee) {
  const std::string prefix = "LLVM version ";
  const size_t at = klee.banner.find(prefix);
  const long major =
      at == std::string::npos ? 0 : std::strtol(&klee.banner[at + prefix.size()], nullptr, 10);
  if (major <= 0) {
    return absl::UnavailableError(klee.path.string() +
                                  " does not say which version of LLVM it was built with");
  }
  const std::string name = absl::StrCat("clang-", major);
  if (const std::optional<fs::path> path = plugin::Locate(name)) return *path;
  const absl::StatusOr<plugin::Program> plain = plugin::FindProgram(
      {.name = "clang", .version_flags = {"--version"}, .version_prefix = "clang version"});
  if (plain.ok() && plain->version.starts_with(absl::StrCat(major, "."))) return plain->path;
  return absl::UnavailableError(absl::StrCat("KLEE ", klee.version, " needs ", name,
                                             ", which is not on the PATH; install the package ",
                                             name));
}

class Klee : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {.name = "klee",
            .version = SEACORAL_VERSION,
            .summary = "symbolic execution with KLEE",
            .capabilities = SC_MAKES_TESTS | SC_TAKES_SEEDS | SC_IS_COSTLY | SC_CAN_PAUSE,
            .technique = "symbolic-execution",
            .strengths = {"!float"},
            .options = DeclaredOptions()};
  }

  absl::Status Check() const override {
    if (!program_.empty()) return absl::OkStatus();
    const absl::StatusOr<plugin::Program> klee = plugin::FindProgram(
        {.name = "klee",
         .version_flags = {"--version"},
         .version_prefix = "KLEE",
         .least_major = 3,
         .how_to_get = "install KLEE 3 from https://klee-se.org and put it on the PATH"});
    if (!klee.ok()) return klee.status();
    const absl::StatusOr<fs::path> clang = FindClang(*klee);
    if (!clang.ok()) return clang.status();
    tools_ = {klee->path, *clang};
    program_ = absl::StrCat("KLEE ", klee->version, " with ", clang->filename().string());
    return absl::OkStatus();
  }

  std::string Program() const override { return program_; }

  // Never exhausted: KLEE makes values concrete, and then ends as if it had seen every path.
  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    if (!host.code().triple.empty()) return plugin::Decline(host, "klee");
    absl::Status status = Check();
    if (status.ok()) status = Search(host, tools_);
    if (!status.ok()) return status;
    return plugin::Ending::kFinished;
  }

 private:
  // What Check has found.
  mutable Tools tools_;
  mutable std::string program_;
};

}  // namespace
}  // namespace seacoral::klee

SEACORAL_EXPORT_ANALYZER(seacoral::klee::Klee)
