#include "cbmc/driver.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "seacoral/kit/program.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/names.h"

namespace seacoral::cbmc {
namespace {

using absl::StrCat;
using Words = std::vector<std::string>;

constexpr char kMainFile[] = "main.c";
constexpr char kCheckedFile[] = "checked.goto";
constexpr uint32_t kMemoryMb = 2048;
constexpr uint32_t kMostObjects = 12;      // That a test's pointers can share, globals aside.
constexpr uint32_t kEndsItself = 1 << 20;  // The limit of a loop with a constant count.
constexpr int kMostObjectBits = 18;
constexpr int kSomePropertyFailed = 10;  // An exit status.

void Append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

uint32_t MostObjects(const UnitCode& unit) { return kMostObjects + unit.model.globals.size(); }

Words CheckFlags(const Query& query, const UnitCode& unit) {
  Words flags = {"--no-standard-checks", "--bounds-check", "--pointer-check"};
  const auto check = [&](const char* kind, const char* flag) {
    const bool is_ignored = std::ranges::count(unit.ignored_kinds, kind) > 0;
    if (query.checks_arithmetic && (!is_ignored || query.task == Task::kProofs)) {
      flags.emplace_back(flag);
    }
  };
  check("division-by-zero", "--div-by-zero-check");
  check("signed-integer-overflow", "--signed-overflow-check");
  check("invalid-shift", "--undefined-shift-check");
  if (query.task == Task::kProofs) Append(flags, {"--malloc-may-fail", "--malloc-fail-null"});
  return flags;
}

// Those of the inputs. CBMC makes no earlier calls, and rejects a limit for what it has dropped.
std::set<uint32_t> DrawnTypes(const InputModel& model) {
  std::vector<uint32_t> pending;
  pending.reserve(model.parameters.size());
  for (const Parameter& parameter : model.parameters) pending.push_back(parameter.type);
  for (const Global& global : model.globals) {
    if (global.is_input) pending.push_back(global.type);
  }
  std::set<uint32_t> drawn;
  while (!pending.empty()) {
    const uint32_t id = pending.back();
    pending.pop_back();
    const Type& type = model.types[id];
    if (!drawn.insert(id).second || type.is_tagged) continue;
    if (type.kind == Type::kPointer || type.kind == Type::kArray) pending.push_back(type.element);
    for (const Type::Field& field : type.fields) pending.push_back(field.type);
  }
  return drawn;
}

}  // namespace

absl::Status Driver::Prepare(const Limits& limits) {
  if (absl::Status status = WriteMain(kMainFile, {}); !status.ok()) return status;
  const Query query = {.task = Task::kFaults, .limits = limits};
  Words flags = ProgramFlags(query);
  flags.emplace_back("--show-loops");
  const absl::StatusOr<std::optional<Results>> results = Run(query, flags);
  if (!results.ok()) return results.status();
  if (!results->has_value()) return absl::ResourceExhaustedError("cbmc ran out of memory");
  loops_ = (*results)->loops;
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Results>> Driver::Ask(const Query& query) {
  if (absl::Status status = WriteMain(kMainFile, query.goals); !status.ok()) return status;
  Words flags = ProgramFlags(query);
  switch (query.task) {
    case Task::kCover:
      Append(flags, {"--cover", "cover", "--show-test-suite"});
      break;
    case Task::kAssert:
      Append(flags, {"--assert-to-assume", "--trace"});
      break;
    case Task::kClabel: {
      // In a single run, error labels would become assumptions along with the safety checks.
      Append(flags, {"--assert-to-assume", "--export-symex-ready-goto", kCheckedFile});
      absl::StatusOr<std::optional<Results>> checked = Run(query, flags);
      if (!checked.ok() || !checked->has_value()) return checked;
      flags = {kCheckedFile, "--no-standard-checks", "--trace"};
      for (const uint32_t goal : query.goals) {
        Append(flags, {"--error-label", StrCat("sc_goal_", goal)});
      }
      break;
    }
    case Task::kFaults:
      Append(flags, {"--unwinding-assertions", "--trace"});
      break;
    case Task::kProofs:
      Append(flags,
             {"--unwinding-assertions", "--no-self-loops-to-assumptions", "--slice-formula"});
      break;
  }
  // The solver's preprocessing seldom pays on formulas that have a solution.
  if (query.task != Task::kProofs) flags.emplace_back("--no-sat-preprocessor");
  Append(flags, UnwindFlags(query.limits));
  return Run(query, flags);
}

Words Driver::ProgramFlags(const Query& query) const {
  const Limits& limits = query.limits;
  Words flags(sources_.files.begin(), sources_.files.end());
  Append(flags,
         {kMainFile, "--drop-unused-functions", "-I", kIncludeFolder,
          StrCat("-DSC_CBMC_TASK=", static_cast<int>(query.task)),
          StrCat("-DSC_CBMC_ARRAY=", limits.array_length),
          StrCat("-DSC_CBMC_STRING=", limits.string_length),
          StrCat("-DSC_CBMC_DEPTH=", limits.depth), StrCat("-DSC_CBMC_SCALARS=", limits.scalars),
          StrCat("-DSC_CBMC_SHARING=", limits.sharing ? 1 : 0),
          StrCat("-DSC_CBMC_OBJECTS=", MostObjects(host_.code()))});
  if (sources_.has_unsigned_char) flags.emplace_back("--unsigned-char");
  // Debian keeps the kernel's headers, which CBMC's library needs, in that folder.
  if (!host_.code().triple.empty())
    Append(flags, {"--32", "--arch", "i386", "-I", "/usr/include/x86_64-linux-gnu"});
  Append(flags, CheckFlags(query, host_.code()));
  return flags;
}

// The user's limit is for the user's loops. Returns 0 for those.
uint32_t Driver::LimitOfLoop(const std::string& function, const Limits& limits) const {
  const auto& types = host_.code().model.types;
  absl::string_view name = function;
  if (uint32_t id = 0; absl::ConsumePrefix(&name, SC_FILLER_PREFIX) &&
                       absl::SimpleAtoi(name, &id) && id < types.size() &&
                       types[id].kind == Type::kPointer) {
    if (types[id].extent == Type::kSeveral) return limits.array_length + 1;
    return std::max<uint64_t>(types[id].count, 1) + 1;
  }
  if (function == "sc_draw_shared") return MostObjects(host_.code()) + 1;
  for (const char* prefix :
       {SC_FILLER_PREFIX, "sc_cbmc_draw", "sc_cbmc_zero", "sc_cbmc_allocate", "sc_set_bits"}) {
    if (absl::StartsWith(function, prefix)) return kEndsItself;
  }
  return 0;
}

Words Driver::UnwindFlags(const Limits& limits) const {
  std::set<std::string> own_limits;
  for (const std::string& loop : loops_) {
    const uint32_t limit = LimitOfLoop(loop.substr(0, loop.rfind('.')), limits);
    if (limit > 0) own_limits.insert(StrCat(loop, ":", limit));
  }
  // The harness recurses as deep as the bound on pointers allows.
  const UnitCode& unit = host_.code();
  for (const uint32_t id : DrawnTypes(unit.model)) {
    if (absl::StrContains(unit.harness, StrCat(SC_FILLER_PREFIX, id, "("))) {
      own_limits.insert(StrCat(SC_FILLER_PREFIX, id, ":", kEndsItself));
    }
  }
  Words flags = {"--unwind", StrCat(limits.unwind)};
  if (!own_limits.empty()) Append(flags, {"--unwindset", absl::StrJoin(own_limits, ",")});
  return flags;
}

absl::StatusOr<std::optional<Results>> Driver::Run(const Query& query, const Words& flags) {
  OutputReader reader([&](const std::string& flat) {
    if (!offered_.insert(flat).second) return;
    const absl::Status offered = host_.OfferFlat(flat);
    if (!offered.ok()) host_.Log(SC_LOG_DEBUG, offered.ToString());
  });
  Words arguments = {program_, "--verbosity", "4", "--object-bits", StrCat(object_bits_)};
  Append(arguments, flags);
  const auto is_wanted = [&] {
    return query.goals.empty() ||
           std::ranges::any_of(query.goals, [&](uint32_t goal) { return host_.IsOpen(goal); });
  };
  const absl::Time start = absl::Now();
  const absl::StatusOr<plugin::Finished> finished = plugin::RunProgram(
      host_, {.arguments = arguments, .environment = {"TMPDIR=."}, .memory_mb = kMemoryMb},
      {.on_output = [&](absl::string_view piece) { reader.Read(piece); },
       .keep_going = is_wanted,
       .limit = query.patience});
  if (!finished.ok()) return finished.status();
  host_.Log(SC_LOG_DEBUG,
            StrCat(absl::StrJoin(arguments, " "), ": ", absl::FormatDuration(absl::Now() - start)));
  if (host_.ShouldStop()) return absl::CancelledError();
  if (!finished->exit.has_value() || finished->exit->out_of_memory) return std::nullopt;
  const bool is_search = std::ranges::count(flags, "--unwind") > 0;
  if ((finished->succeeded() ||
       (finished->exit->signal == 0 && finished->exit->status == kSomePropertyFailed)) &&
      (reader.results().is_whole || !is_search)) {
    return reader.results();
  }
  if (absl::StrContains(finished->tail, "too many addressed objects")) {
    if (object_bits_ >= kMostObjectBits) return std::nullopt;
    object_bits_ += 4;
    return Run(query, flags);
  }
  for (const char* phase : {"PARSING ERROR", "CONVERSION ERROR"}) {
    if (absl::StrContains(finished->tail, phase)) {
      return absl::UnimplementedError("cbmc cannot read this unit: " + reader.results().error);
    }
  }
  return plugin::Failure("cbmc", *finished, reader.results().error);
}

}  // namespace seacoral::cbmc
