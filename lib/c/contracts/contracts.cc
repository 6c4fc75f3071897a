#include "lib/c/contracts/contracts.h"

#include "absl/strings/str_cat.h"
#include "lib/c/contracts/frama_c.h"
#include "lib/c/contracts/preconditions.h"
#include "lib/c/contracts/translation.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {

absl::StatusOr<CUnit> WithContracts(CUnit unit, const Settings& settings, const UnitReader& read) {
  SC_ASSIGN_OR_RETURN(const EAcsl eacsl, FindEAcsl());
  const absl::StatusOr<EAcslOutput> output = RunEAcsl(unit.code);
  if (!output.ok()) {
    unit.late_warnings.push_back(
        absl::StrCat("no contract is checked: ", output.status().message()));
    return unit;
  }
  auto [contracts, preconditions] = Adapt(*output, unit.code);
  if (Settings guided = settings; StatePreconditions(preconditions, unit.code, &guided)) {
    // It fails if the definition cannot see a name that the contract can. E-ACSL checks it anyway.
    absl::StatusOr<CUnit> remade = read(guided);
    if (remade.ok()) unit = *std::move(remade);
  }
  unit.late_warnings.insert(unit.late_warnings.end(), output->warnings.begin(),
                            output->warnings.end());
  if (contracts.clauses.empty()) {
    unit.late_warnings.emplace_back(
        "eacsl.enable: the sources have no annotation that E-ACSL can check");
    return unit;
  }
  std::string identity = contracts.program;
  for (const Contracts::Clause& clause : contracts.clauses) {
    absl::StrAppend(&identity, clause.file, ":", clause.line, ":", clause.quote, "\n");
  }
  unit.description.set_fingerprint(Digest(identity) + unit.description.fingerprint());
  contracts.runtime_source = eacsl.runtime_source;
  contracts.allocator = eacsl.allocator;
  unit.contracts = std::move(contracts);
  return unit;
}

}  // namespace seacoral
