#ifndef SEACORAL_LIB_C_UNIT_C_UNIT_H_
#define SEACORAL_LIB_C_UNIT_C_UNIT_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "lib/c/program/program.h"
#include "lib/c/unit/contracts.h"
#include "lib/c/unit/reach.h"
#include "lib/c/unit/value_flow.h"
#include "lib/c/unit/variadics.h"
#include "lib/config/settings.h"
#include "lib/engine/language/unit_under_test.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// One entry point of a C program.
struct CUnit {
  pb::Unit description;
  UnitCode code;  // The description's payload.
  Machine machine;
  std::set<uint32_t> rewritten;  // The sources that have what only its compiler can build.
  std::optional<Variadics> variadics;
  std::vector<std::string> late_warnings;  // About its contracts.
  std::vector<Warning> warnings;
  std::optional<Contracts> contracts;  // If they are to be checked.
  bool has_static_locals = false;
  bool has_indirect_registers = false;
  bool may_use_heap = false;  // In the entry point's call, whatever the set-up calls do.
  // The globals of the model that differ from their initial values only through code that was not
  // given: the public ones that no source writes, and the answers of weak functions' replacements.
  std::set<std::string> set_by_unseen_code;
  // By source: the globals that the linker gathers into the tables that the unit reads.
  std::map<uint32_t, std::vector<std::string>> table_entries;
  // For each source: its Twin::text, or nothing if that is the same in all that the unit reaches.
  std::vector<std::string> twin_texts;
  Vocabulary vocabulary;  // Of all that it reaches, with the names that the entry point's file has.
  bool is_public = false;  // Code outside the project may call the entry point.
  ValueFlow value_flow;
  Settings::Names assumed;  // As project.assume has them,
  Settings::Names trusted;  // and rte.trust.
  // A literal can stand for any argument, since a prototype converts it.
  bool takes_literals = false;
  // Of the steps and handlers that the entry point's file does not declare.
  std::vector<std::string> prototypes;
  std::vector<Callee> handlers;  // Of the interrupts that the code may wait for.
  // As in the entry point's SourceFile.
  std::vector<std::string> headers;
  std::set<std::string> standard_macros;
  // By source: the user's functions and globals that it uses and does not define. For the entry
  // point's source, only those that the unit does not reach.
  std::vector<std::set<std::string>> imports;
  // Two units can be in one program if this is the same: which functions are replaced, and which
  // fixtures and which sources with clashing names they have.
  std::string linking;
};

// Whether the unit's own code allocates or frees, or has a stub that does.
bool UsesHeap(const UnitCode& unit);
// Whether all the heap blocks that it frees are seen, as those that a library frees are not.
bool CountsBlocks(const UnitCode& unit);

// Fills in how the options' files are built. Returns notices for the user.
absl::StatusOr<std::vector<std::string>> ReadBuilds(const Settings& settings,
                                                    ProgramOptions& options);

class StepCatalog;

struct UnitChoice {
  Symbol entry;
  // Other entry points. Each source is labelled for all of them, so that it is compiled only once.
  absl::Span<const Symbol> siblings;
  bool outline_only = false;           // Make only the labels, the model and the warnings.
  std::set<std::string> linked;        // The functions of the user's libraries.
  const StepCatalog* steps = nullptr;  // That of the linkage, if many units share one.
};

// The functions that stubs replace in this entry point's unit, whose Linkage must know of them.
std::set<std::string> ReplacedFor(const Linkage& linkage, const Settings& settings, Symbol entry);

// Fails, naming the key, if the settings do not fit the program.
absl::StatusOr<CUnit> MakeCUnit(const Linkage& linkage, const Settings& settings,
                                const UnitChoice& choice);

// For the one entry point that the settings name.
absl::StatusOr<CUnit> MakeCUnit(const Program& program, const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_C_UNIT_H_
