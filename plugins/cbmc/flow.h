#ifndef SEACORAL_PLUGINS_CBMC_FLOW_H_
#define SEACORAL_PLUGINS_CBMC_FLOW_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "absl/status/statusor.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {

using Places = std::vector<const llvm::Instruction*>;
using PlaceSet = llvm::DenseSet<const llvm::Instruction*>;

// The unit as Clang compiles it, and what may run after what. It errs towards "may".
class Flow {
 public:
  // `bitcode` has the unit's sources, compiled with target/outline.h.
  static absl::StatusOr<std::unique_ptr<Flow>> Load(
      const UnitCode& unit, const std::vector<std::filesystem::path>& bitcode);

  const llvm::Module& module() const { return *module_; }

  // All that a run may execute, in the module's order.
  const Places& reachable() const { return reachable_; }

  // The places and all that may follow them.
  PlaceSet From(const Places& starts) const;

  // The labels that the places meet.
  std::set<uint32_t> Labels(const PlaceSet& places) const;

 private:
  Flow() = default;

  void Index(const UnitCode& unit);
  std::vector<const llvm::Function*> Callees(const llvm::CallBase& call) const;

  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::vector<const llvm::Function*> address_taken_;
  std::map<const llvm::Function*, Places> after_return_;
  llvm::DenseMap<const llvm::Instruction*, std::vector<uint32_t>> labels_;
  Places reachable_;
};

// The name of the function that `place` calls, if no source defines it; otherwise empty.
llvm::StringRef ExternalCallee(const llvm::Instruction& place);

// Whether it is a call to one of SeaCoral's own hooks.
bool IsHook(const llvm::Instruction& place);

}  // namespace seacoral::cbmc

#endif  // SEACORAL_PLUGINS_CBMC_FLOW_H_
