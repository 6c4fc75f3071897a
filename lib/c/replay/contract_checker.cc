#include "lib/c/replay/contract_checker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/build.h"
#include "lib/c/unit/finding_kinds.h"
#include "lib/support/files.h"
#include "lib/support/text.h"
// The harness's hooks, which replay's own header has defined too.
#undef SC_ALLOC
#undef SC_REJECT
#include "lib/c/runtime/contract_backend.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

constexpr char kContractBackendHeader[] =
#include "embedded/contract_backend.h.inc"
    ;

constexpr uint32_t kCheckerMemoryMb = 3072;
constexpr double kSlowdown = 5;  // How much longer than natively a run may take.

}  // namespace

absl::StatusOr<std::unique_ptr<ContractChecker>> ContractChecker::Build(const UnitCode& unit,
                                                                        const Contracts& contracts,
                                                                        const fs::path& cache,
                                                                        const fs::path& scratch,
                                                                        int stop) {
  UnitCode harness = unit;
  harness.sources.clear();
  const seacoral::Build build = {
      .product = seacoral::Build::Product::kExecutable,
      .header = kContractBackendHeader,
      .sources = {StrCat(kContractBackendHeader, "#line 1 \"/translation.c\"\n", contracts.program),
                  StrCat("#include ", CStringLiteral(contracts.runtime_source.string()), "\n")},
      .compile_flags = {"-O0", "-gline-tables-only", "-fno-pie", "-Wno-everything",
                        "-ftrivial-auto-var-init=zero", "-DE_ACSL_SEGMENT_MMODEL",
                        "-DE_ACSL_STACK_SIZE=32", "-DE_ACSL_HEAP_SIZE=256"},
      .link_flags = {"-no-pie", PrivateDirectory() / "runtime/libcontract_server.a",
                     contracts.allocator, "-l:libgmp.so.10"}};
  const absl::StatusOr<std::vector<fs::path>> built = BuildUnit(harness, build, cache, stop);
  if (built.ok())
    return std::make_unique<ContractChecker>(unit, contracts, built->front(), scratch);
  return absl::Status(built.status().code(),
                      StrCat("eacsl.enable: with E-ACSL's checks, ", built.status().message()));
}

ContractChecker::ContractChecker(const UnitCode& unit, const Contracts& contracts,
                                 const fs::path& executable, const fs::path& scratch)
    : unit_(unit),
      contracts_(contracts),
      server_({.arguments = {executable},
               .directory = scratch / "contracts",
               .memory_mb = kCheckerMemoryMb,
               .contained = true},
              0, 0),
      symbols_(executable) {}

const Contracts::Clause* ContractChecker::ClauseAt(const sc_reply& reply, int frame) const {
  const uint64_t index = reply.outcome.frames[frame] - 1;
  return index < contracts_.clauses.size() ? &contracts_.clauses[index] : nullptr;
}

std::string ContractChecker::Explain(const Contracts::Clause& clause, const sc_reply& reply) {
  std::string culprit = "the run";
  if (clause.keyword == "requires") {
    // The executable is not position-independent, so an address is its own offset.
    const auto& frames = symbols_.At(reply.outcome.frames[SC_BROKEN_BY]);
    if (!frames.empty()) culprit = "a call by " + Quoted(frames[0].function);
  }
  std::string text =
      StrCat(culprit, " breaks ", Quoted(clause.quote), " of ", Quoted(clause.function));
  if (const Contracts::Clause* guard = ClauseAt(reply, SC_BROKEN_GUARD)) {
    absl::StrAppend(&text, ", which is undefined unless ", Quoted(guard->predicate));
  }
  return text;
}

absl::Status ContractChecker::Check(ReplayServer::Request request, Execution* execution) {
  if (!execution->is_clean() && !contracts_.has_precondition) return absl::OkStatus();
  // Of a run that hangs, only the start is of interest.
  request.seconds *= execution->fault.kind() == "timeout" ? 1 / kSlowdown : kSlowdown;
  const absl::StatusOr<ReplayServer::Reply> reply = server_.Run(request);
  if (!reply.ok() && !absl::IsAborted(reply.status())) return reply.status();
  const sc_reply head = reply.ok() ? reply->head : sc_reply{.outcome = {.ending = SC_REJECTED}};
  const Contracts::Clause* clause = ClauseAt(head, SC_BROKEN_CLAUSE);

  if (head.outcome.ending == SC_REJECTED && head.phase == SC_CALL) {
    *execution = {.labels = std::move(execution->labels),
                  .steps = execution->steps,
                  .detail = "the precondition is undefined for them",
                  .requires_held = static_cast<uint32_t>(head.steps)};
    if (clause != nullptr && clause->keyword == "requires") {
      execution->detail =
          StrCat("they break ", Quoted(clause->quote), " at ", clause->file, ":", clause->line);
    }
  } else if (head.outcome.ending == SC_REJECTED && execution->is_clean() &&
             contracts_.has_precondition) {
    *execution = {.labels = std::move(execution->labels),
                  .detail = "under E-ACSL they end before the precondition is checked",
                  .requires_held = 0};
  } else if (clause != nullptr && execution->is_clean() &&
             std::ranges::count(unit_.ignored_kinds, kContractViolation) == 0) {
    execution->ending = Trial::Ending::kFailed;
    execution->clause = clause;
    pb::Finding& fault = execution->fault;
    fault.set_kind(std::string(kContractViolation));
    fault.set_file(clause->file);
    fault.set_line(clause->line);
    fault.set_explanation(Explain(*clause, head));
    pb::Frame& frame = *fault.add_stack();
    frame.set_function(clause->function);
    frame.set_file(clause->file);
    frame.set_line(clause->line);
  }
  return absl::OkStatus();
}

}  // namespace seacoral
