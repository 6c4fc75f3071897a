#ifndef SEACORAL_LIB_C_REPLAY_CONTRACT_CHECKER_H_
#define SEACORAL_LIB_C_REPLAY_CONTRACT_CHECKER_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "lib/c/replay/runner.h"
#include "lib/c/replay/server.h"
#include "lib/c/replay/symbols.h"
#include "lib/c/unit/contracts.h"

namespace seacoral {

// Runs tests of one unit under E-ACSL, contained. The unit and its contracts must outlive it.
class ContractChecker {
 public:
  static absl::StatusOr<std::unique_ptr<ContractChecker>> Build(
      const UnitCode& unit, const Contracts& contracts, const std::filesystem::path& cache,
      const std::filesystem::path& scratch, int stop);
  ContractChecker(const UnitCode& unit, const Contracts& contracts,
                  const std::filesystem::path& executable, const std::filesystem::path& scratch);

  // Amends what the native run of this request did. If it breaks the entry point's precondition,
  // it is rejected. If it was clean and breaks another clause, it has failed.
  absl::Status Check(ReplayServer::Request request, Execution* execution);

  const Contracts& contracts() const { return contracts_; }

 private:
  const Contracts::Clause* ClauseAt(const sc_reply& reply, int frame) const;
  std::string Explain(const Contracts::Clause& clause, const sc_reply& reply);

  const UnitCode& unit_;
  const Contracts& contracts_;
  ReplayServer server_;
  Symbols symbols_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_CONTRACT_CHECKER_H_
