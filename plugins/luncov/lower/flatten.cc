#include "flatten.h"

#include <deque>

#include "calls.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "marks.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/names.h"

namespace seacoral::luncov {
namespace {

// Instructions that inlining may add to one root, and to all.
constexpr int64_t kRootBudget = 20000;
constexpr int64_t kTotalBudget = 100000;

class Flattener {
 public:
  Flattener(const UnitCode& unit, const Loaded& loaded) : unit_(unit), loaded_(loaded) {
    for (const llvm::Function& function : *loaded.module) {
      if (function.hasAddressTaken()) address_taken_.insert(&function);
    }
  }

  absl::StatusOr<Roots> Run(const Context& context) {
    Inline(*context.init);
    for (llvm::CallBase* hit : MarksIn(*context.init, Mark::kHit)) hit->eraseFromParent();
    init_ = context.init;
    roots_.insert(context.run);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t i = 0; i < roots_.size() && obstacle_.empty(); ++i) {
      llvm::Function& root = *roots_[i];
      Inline(root);
      for (const llvm::CallBase* call : CallsIn(root)) AddCallees(*call);
    }
    if (!obstacle_.empty()) return absl::UnimplementedError(obstacle_);
    return Roots{.functions = {roots_.begin(), roots_.end()}, .has_callbacks = has_callbacks_};
  }

 private:
  static std::vector<llvm::CallBase*> CallsIn(llvm::Function& function) {
    std::vector<llvm::CallBase*> calls;
    for (llvm::Instruction* instruction : InstructionsOf(function)) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(instruction)) calls.push_back(call);
    }
    return calls;
  }

  bool Admit(const llvm::Function& function) {
    const auto found = loaded_.obstacles.find(&function);
    if (found != loaded_.obstacles.end()) obstacle_ = found->second;
    return obstacle_.empty();
  }

  // Breadth first, so that the budget goes to the calls nearest the root.
  void Inline(llvm::Function& root) {
    if (!Admit(root)) return;
    using Stack = std::vector<const llvm::Function*>;
    std::deque<std::pair<llvm::CallBase*, Stack>> pending;
    for (llvm::CallBase* call : CallsIn(root)) pending.emplace_back(call, Stack{&root});
    const int64_t limit = std::min(spent_ + kRootBudget, kTotalBudget);
    for (; !pending.empty(); pending.pop_front()) {
      auto& [call, stack] = pending.front();
      llvm::Function* callee = call->getCalledFunction();
      if (callee == nullptr || callee->isDeclaration() || llvm::is_contained(stack, callee))
        continue;
      if (!Admit(*callee)) return;
      const int64_t size = callee == init_ ? 0 : callee->getInstructionCount();
      if (spent_ + size > limit || callee->isVarArg()) continue;
      llvm::InlineFunctionInfo info;
      if (!llvm::InlineFunction(*call, info, false, nullptr, /*InsertLifetime=*/false)
               .isSuccess()) {
        continue;
      }
      spent_ += size;
      stack.push_back(callee);
      for (llvm::CallBase* inner : info.InlinedCallSites) pending.emplace_back(inner, stack);
    }
  }

  void AddCallees(const llvm::CallBase& call) {
    const Effect effect = EffectOf(call);
    if (effect < Effect::kExternal || call.isInlineAsm()) return;
    if (effect == Effect::kAnything && call.getCalledFunction() != nullptr) {
      roots_.insert(call.getCalledFunction());
      return;
    }
    // A library may call a public function by its name, and a caller may pass one.
    const bool has_libraries = !unit_.link_flags.empty();
    for (llvm::Function& function : *loaded_.module) {
      if (function.isDeclaration()) continue;
      const bool fits =
          effect == Effect::kAnything && function.getFunctionType() == call.getFunctionType();
      const bool is_public =
          !function.hasLocalLinkage() && !function.getName().starts_with(SC_CALLER_PREFIX);
      if (address_taken_.contains(&function) || (is_public && (fits || has_libraries))) {
        roots_.insert(&function);
        has_callbacks_ = true;
      }
    }
  }

  const UnitCode& unit_;
  const Loaded& loaded_;
  const llvm::Function* init_ = nullptr;
  std::set<const llvm::Function*> address_taken_;
  llvm::SetVector<llvm::Function*> roots_;
  std::string obstacle_;
  int64_t spent_ = 0;
  bool has_callbacks_ = false;
};

}  // namespace

absl::StatusOr<Roots> Flatten(const UnitCode& unit, const Loaded& loaded, const Context& context) {
  return Flattener(unit, loaded).Run(context);
}

}  // namespace seacoral::luncov
