#ifndef SEACORAL_LIB_C_UNIT_STEP_CATALOG_H_
#define SEACORAL_LIB_C_UNIT_STEP_CATALOG_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/unit/reach.h"

namespace seacoral {

struct SetUpStep {
  Symbol function;
  std::optional<uint32_t> object;  // The parameter that takes it. A maker may return it instead.
};

// How the project's own functions build one of the entry point's arguments.
struct SetUpRecipe {
  uint32_t parameter = 0;
  std::vector<SetUpStep> makers;
  std::vector<SetUpStep> changers;
};

// Tests write the arguments of earlier calls in place, which only scalars and pointers allow.
bool HasPlainParameters(const Linkage& linkage, Symbol function, uint32_t entry_file);

// The functions that make or change each struct, listed once for all entry points. Thread-safe.
class StepCatalog {
 public:
  // The linkage must outlive it.
  explicit StepCatalog(const Linkage& linkage);

  std::optional<SetUpRecipe> RecipeFor(Symbol entry, uint32_t parameter) const;

 private:
  using Steps = std::vector<SetUpStep>;

  // By name and signature alone.
  struct Candidates {
    Steps makers;
    Steps resetters;
    Steps changers;
  };

  void Add(Symbol symbol);
  bool ChangesObject(const SetUpStep& step) const;
  Steps Usable(const Steps& steps, Symbol entry, size_t most) const;

  const Linkage& linkage_;
  std::map<std::string, Candidates> by_record_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<Symbol, uint32_t>, bool> changes_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_STEP_CATALOG_H_
