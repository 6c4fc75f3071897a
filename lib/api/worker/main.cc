// seacoral-worker PLUGIN [JOB_FILE]
//
// Loads one plugin on the host's behalf, and runs the job, or with none describes the plugin.
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <exception>
#include <span>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lib/api/worker/abi_structs.h"
#include "lib/api/worker/host_table.h"
#include "lib/api/worker/link.h"
#include "lib/api/worker/program_plugin.h"
#include "lib/engine/worker/frames.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr char kSymbol[] = "seacoral_plugin";

// Names become keys and flags, and stand in strategies.
absl::Status CheckName(absl::string_view what, const std::string& name) {
  const auto allowed = [](char c) {
    return absl::ascii_islower(c) || absl::ascii_isdigit(c) || c == '-' || c == '_';
  };
  if (!name.empty() && std::ranges::all_of(name, allowed)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      what, " ", Quoted(name), " is not made of lower-case letters, digits, '-' and '_'"));
}

absl::StatusOr<sc_plugin> Checked(const sc_plugin* table) {
  if (table == nullptr) return absl::InvalidArgumentError("seacoral_plugin() returned NULL");
  if (table->abi_version != SC_ABI_VERSION) {
    return absl::FailedPreconditionError(
        absl::StrCat("it was built for plugin ABI version ", table->abi_version,
                     ", and this SeaCoral has version ", SC_ABI_VERSION, "; rebuild it"));
  }
  const sc_plugin plugin = KnownFields(table);
  if (plugin.run == nullptr) {
    return absl::InvalidArgumentError("its sc_plugin has no run function, or too small a size");
  }
  SC_RETURN_IF_ERROR(CheckName("its name", Text(plugin.name)));
  for (const sc_option& option : std::span(plugin.options, plugin.option_count)) {
    SC_RETURN_IF_ERROR(CheckName("its option", Text(option.name)));
  }
  return plugin;
}

absl::StatusOr<sc_plugin> Load(const std::string& file) {
  if (!file.ends_with(".so")) {
    SC_ASSIGN_OR_RETURN(const sc_plugin* table, StartProgramPlugin(file));
    return Checked(table);
  }
  // Never unloaded: the process ends first.
  void* const library = dlopen(file.c_str(), RTLD_NOW);
  if (library == nullptr) return absl::InvalidArgumentError(dlerror());
  void* const describe = dlsym(library, kSymbol);
  if (describe == nullptr) {
    return absl::InvalidArgumentError("it is not a plugin: it does not export seacoral_plugin()");
  }
  return Checked(reinterpret_cast<const sc_plugin* (*)()>(describe)());
}

std::vector<std::string> Languages(const sc_plugin& plugin) {
  std::vector<std::string> languages = Texts(plugin.languages);
  if (languages.empty()) languages.emplace_back("c");
  return languages;
}

void Describe(const std::filesystem::path& file, const sc_plugin& plugin) {
  wire::FromWorker message;
  wire::Description& description = *message.mutable_description();
  description.set_name(plugin.name);
  description.set_version(Text(plugin.version));
  description.set_summary(Text(plugin.summary));
  description.set_capabilities(plugin.capabilities);
  description.set_technique(Text(plugin.technique));
  description.set_needed_option(Text(plugin.needed_option));
  for (const std::string& text : Texts(plugin.strengths)) description.add_strengths(text);
  for (const std::string& text : Languages(plugin)) description.add_languages(text);
  for (const std::string& text : Texts(plugin.file_endings)) description.add_file_endings(text);
  if (plugin.language_server != nullptr) {
    for (const std::string& word : Texts(plugin.language_server(file.parent_path().c_str())))
      description.add_language_server(word);
  }
  for (const sc_option& option : std::span(plugin.options, plugin.option_count)) {
    wire::Description::Option& added = *description.add_options();
    added.set_name(option.name);
    added.set_type(option.type);
    added.set_default_value(Text(option.default_value));
    added.set_help(Text(option.help));
  }
  if (const sc_error reason = plugin.check != nullptr ? plugin.check() : nullptr) {
    description.set_unavailable(*reason != '\0' ? reason : "it gave no reason");
  } else if (plugin.program != nullptr) {
    description.set_program(Text(plugin.program()));
  }
  SendToHost(message);
}

// True if the plugin exhausted the unit.
absl::StatusOr<bool> Run(const std::string& file, const sc_plugin& plugin, const char* job_file) {
  SC_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(job_file));
  wire::ToWorker first;
  pb::Unit unit;
  if (!first.ParseFromString(bytes) || !unit.ParseFromString(first.job().unit())) {
    return absl::DataLossError(absl::StrCat(job_file, " is damaged"));
  }
  if (std::ranges::count(Languages(plugin), unit.language()) == 0) {
    return absl::UnimplementedError("it does not handle the language " + Quoted(unit.language()));
  }
  sc_error failure = nullptr;
  const int ending = plugin.run(MakeHostTable(file, plugin, unit, first), &failure);
  if (ending == SC_FINISHED || ending == SC_EXHAUSTED) return ending == SC_EXHAUSTED;
  if (ending == kProgramCrashed) return absl::AbortedError(Text(failure));
  return absl::UnknownError(Text(failure).empty() ? "it gave no reason" : failure);
}

absl::StatusOr<bool> Serve(const char* file, const char* job_file) {
  SC_ASSIGN_OR_RETURN(const sc_plugin plugin, Load(file));
  if (job_file != nullptr) return Run(file, plugin, job_file);
  Describe(file, plugin);
  return false;
}

}  // namespace
}  // namespace seacoral

int main(int argc, char** argv) {
  if (argc < 2 || argc > 3 || fcntl(seacoral::kWorkerChannel, F_SETFD, FD_CLOEXEC) != 0) {
    std::fputs("seacoral-worker is started by the SeaCoral library, not by hand\n", stderr);
    return 2;
  }
  // A plugin's children die all the time; writing to one should be an error, not the plugin's end.
  std::signal(SIGPIPE, SIG_IGN);
  const absl::StatusOr<bool> exhausted = seacoral::Serve(argv[1], argv[2]);
  seacoral::wire::FromWorker last;
  last.mutable_ending()->set_exhausted(exhausted.value_or(false));
  last.mutable_ending()->set_failure(std::string(exhausted.status().message()));
  last.mutable_ending()->set_has_crashed(absl::IsAborted(exhausted.status()));
  std::fflush(stdout);
  seacoral::SendToHost(last);
  _exit(0);  // Other threads are still running, so no destructor may.
}
