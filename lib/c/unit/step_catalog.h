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
  uint64_t address =
      0;  // If not 0, the step calls nothing, and the object is the peripheral there.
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

  // A handle points behind a header, and may be of any type.
  std::optional<SetUpRecipe> RecipeFor(Symbol entry, uint32_t parameter, bool is_handle) const;

 private:
  using Steps = std::vector<SetUpStep>;

  // By name and signature alone.
  struct Candidates {
    Steps makers;
    Steps producers;  // They return the object, though their names do not say so.
    Steps resetters;
    Steps changers;
  };

  // What a function that returns a pointer does.
  struct Product {
    size_t effort = 0;  // The functions that it reaches. 0 if it does not allocate.
    bool is_inner = false;
    std::optional<uint32_t> handle;  // A parameter that is one itself.
  };

  void Add(Symbol symbol);
  Product ProductOf(Symbol function) const;
  bool ChangesObject(const SetUpStep& step) const;
  Steps Producers(const Steps& steps, Symbol entry, bool of_handle) const;
  Steps Usable(const Steps& steps, Symbol entry, size_t most) const;

  const Linkage& linkage_;
  std::map<std::string, Candidates> by_record_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<Symbol, uint32_t>, bool> changes_;
  mutable std::map<Symbol, Product> products_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_STEP_CATALOG_H_
