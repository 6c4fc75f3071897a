#ifndef SEACORAL_PLUGINS_LUNCOV_LOWER_LOAD_H_
#define SEACORAL_PLUGINS_LUNCOV_LOWER_LOAD_H_

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "llvm/IR/Module.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::luncov {

// A unit's sources as one module, with marks in the place of hooks. Globals that nothing can change
// are constant, and the others have the attributes of address.h.
struct Loaded {
  std::unique_ptr<llvm::Module> module;
  std::vector<llvm::GlobalVariable*> globals;  // Those of the input model; null if not found.
  std::set<uint32_t> compiled_labels;          // Open or not.
  std::map<const llvm::Function*, std::string> obstacles;
};

// `bitcode` has a file for each source. Only the `open` labels get marks.
absl::StatusOr<Loaded> Load(const UnitCode& unit, const std::vector<std::string>& bitcode,
                            const std::set<uint32_t>& open, llvm::LLVMContext& context);

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_LOWER_LOAD_H_
