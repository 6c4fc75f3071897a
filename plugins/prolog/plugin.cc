// Supplies the language Prolog, and a concolic analyzer for it. server/ does all that needs Prolog.

#include "explorer.h"
#include "seacoral/kit/program.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral {
namespace {

class Prolog : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {.name = "prolog",
            .version = SEACORAL_VERSION,
            .summary = "Concolic testing of Prolog predicates, with SWI-Prolog and Z3.",
            .capabilities = SC_MAKES_TESTS | SC_PROVES,
            .technique = "symbolic-execution",
            .languages = {"prolog"},
            .file_endings = {".pl", ".pro", ".prolog"},
            .options = {{"inputs", SC_OPTION_LIST, "",
                         "The positions of the ground arguments, from 1, for an entry point that "
                         "is given without modes. Unset: all."},
                        {"depth", SC_OPTION_INTEGER, "-1",
                         "The greatest depth of an input; a constant has 0. With -1 it grows from "
                         "2 while a label is unknown."},
                        {"first-goal", SC_OPTION_TEXT, "", "The goal to start from."},
                        {"inferences", SC_OPTION_INTEGER, "100000",
                         "Inferences after which one goal is a time-out."},
                        {"timeout", SC_OPTION_NUMBER, "0",
                         "Seconds for this analyzer; 0 sets no limit of its own."}}};
  }

  absl::Status Check() const override { return Found().status(); }

  std::string Program() const override {
    return Found().ok() ? "SWI-Prolog " + Found()->version : "";
  }

  std::vector<std::string> LanguageServer(const std::filesystem::path& folder) const override {
    if (!Found().ok()) return {};
    // SWI-Prolog cannot open a descriptor by its number.
    return {"/bin/sh", "-c",          R"(LC_ALL=C.UTF-8 exec "$@" <&3 >&3)",
            "sh",      Found()->path, "-f",
            "none",    "--no-packs",  "--no-tty",
            "-q",      "-g",          "sc_server:serve",
            "-t",      "halt",        folder / "prolog/server.pl"};
  }

  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    absl::StatusOr<prolog::Tracer> tracer =
        prolog::Tracer::Start(host, LanguageServer(host.plugin_folder()));
    if (!tracer.ok()) return tracer.status();
    return prolog::Explore(host, *tracer);
  }

 private:
  static const absl::StatusOr<plugin::Program>& Found() {
    static const absl::StatusOr<plugin::Program> found = plugin::FindProgram(
        {.name = "swipl",
         .version_flags = {"--version"},
         .version_prefix = "version ",
         .least_major = 9,
         .how_to_get = "run `make extras` where you built SeaCoral, or install swi-prolog-nox"});
    return found;
  }
};

}  // namespace
}  // namespace seacoral

SEACORAL_EXPORT_ANALYZER(seacoral::Prolog)
