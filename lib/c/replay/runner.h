#ifndef SEACORAL_LIB_C_REPLAY_RUNNER_H_
#define SEACORAL_LIB_C_REPLAY_RUNNER_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/replay/server.h"
#include "lib/c/replay/symbols.h"
#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/contracts.h"
#include "lib/engine/language/replayer.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

class ContractChecker;

// What one native run did.
struct Execution {
  Trial::Ending ending = Trial::Ending::kRejected;
  std::vector<uint32_t> labels;
  int64_t steps = 0;
  std::string detail;
  Outcome outcome;  // If observed.
  // What held before the call, and no longer does.
  std::vector<Outcome::Check> overwritten;
  std::vector<uint32_t> differing;  // Of the mutants that were sifted.
  std::vector<uint64_t> objects;    // Their addresses.
  sc_choices choices = {};
  // For a failure:
  pb::Finding fault;  // Kind, place and stack.
  std::optional<uint64_t> address;
  const Contracts::Clause* clause = nullptr;  // The one that is broken.
  // For a rejection by the entry point's contract: how many clauses held before the one that did
  // not.
  std::optional<uint32_t> requires_held;

  bool is_clean() const { return ending == Trial::Ending::kClean; }
  bool is_failure() const { return ending == Trial::Ending::kFailed; }
  bool used_null() const;
  bool FailsAtPlaceOf(const Execution& other) const;
  bool FailsLike(const Execution& other) const;
};

// Runs tests of one unit natively, under sanitizers and contained.
class Runner {
 public:
  struct Mode {
    bool fresh = false;  // In a fork that has run nothing else.
    bool observe = false;
    bool moved = false;  // In a second server, where addresses differ.
    // If not 0: in the twin, with these choices of lib/c/runtime/choices.h. Its labels mean
    // nothing, and its outcome also has what the call left as it was.
    uint32_t variant = 0;
    // The run that this one is a variation of. It is given up once it takes far longer.
    const Execution* like = nullptr;
    std::string treatments;
    // In a unit of mutants: the one to run. Its outcome also has what the call left as it was.
    uint32_t mutant = 0;
    // Or those to run after the original, to see which may have other results.
    const std::set<uint32_t>* sifted = nullptr;
  };

  // Whether the unit has a build of its own for variants.
  enum class Twin : uint8_t { kNotNeeded, kBuilt, kFailed };

  static absl::StatusOr<std::unique_ptr<Runner>> Build(const CUnit& unit,
                                                       const std::filesystem::path& cache,
                                                       const std::filesystem::path& scratch,
                                                       int stop);
  // For a unit of mutants. It lets pass most of what an exported test would not see.
  static absl::StatusOr<std::unique_ptr<Runner>> BuildForMutants(
      const CUnit& unit, const std::filesystem::path& cache, const std::filesystem::path& scratch,
      int stop);
  // `moved` is the same program linked for another address, if it needs that in order to move.
  Runner(const UnitCode& unit, uint32_t labels, const std::filesystem::path& executable,
         const std::filesystem::path& scratch, const std::filesystem::path& moved = {});

  Twin twin() const { return twin_; }
  const InputModel& model() const { return unit_.model; }

  // From now on, each run is also checked against the contracts. The checker must outlive this.
  void set_checker(ContractChecker* checker) { checker_ = checker; }
  const ContractChecker* checker() const { return checker_; }

  // If the runner itself fails, the run is rejected and status() says why.
  Execution Run(const Instance& instance, const Mode& mode);
  // Runs the test, and stops at calls of the function, so that its memory can be read.
  using OnCall = std::function<void(const ReplayServer::Reply&, ReplayServer&, Symbols&)>;
  void Watch(const Instance& instance, const std::string& function, const OnCall& on_call);
  const absl::Status& status() const { return status_; }

 private:
  void Locate(const sc_reply& reply, pb::Finding* fault);
  ReplayServer::Request RequestFor(const Instance& instance, const Mode& mode) const;

  const UnitCode& unit_;
  const uint32_t labels_;
  bool has_mutants_ = false;
  ReplayServer server_;
  ReplayServer moved_;
  std::optional<ReplayServer> twin_server_;
  Twin twin_ = Twin::kNotNeeded;
  Symbols symbols_;
  ContractChecker* checker_ = nullptr;
  absl::Status status_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_RUNNER_H_
