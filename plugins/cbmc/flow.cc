#include "cbmc/flow.h"

#include <utility>

#include "llvm/IR/CFG.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "seacoral/kit/ir/linking.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/names.h"

namespace seacoral::cbmc {
namespace {

const llvm::Instruction* Start(const llvm::Function& function) {
  return &function.getEntryBlock().front();
}

// The assembly of a naked function returns by itself.
bool MayReturn(const llvm::Instruction& terminator) {
  return llvm::isa<llvm::ReturnInst>(terminator) ||
         terminator.getFunction()->hasFnAttribute(llvm::Attribute::Naked);
}

// The labels that a call to sc_outline_hit may meet: all, if its site is computed.
std::vector<uint32_t> LabelsOf(const llvm::CallBase& hit, const UnitCode& unit) {
  llvm::APInt offset(hit.getDataLayout().getPointerSizeInBits(), 0);
  const llvm::Value* table = hit.getArgOperand(0)->stripAndAccumulateConstantOffsets(
      hit.getModule()->getDataLayout(), offset, true);
  const auto site = static_cast<int>(offset.getZExtValue() / sizeof(uint32_t));
  std::vector<uint32_t> all;
  for (const CSource& source : unit.sources) {
    if (table->getName() == SC_LABEL_TABLE_PREFIX + source.id &&
        site < std::ssize(source.site_labels)) {
      return {source.site_labels[site]};
    }
    all.insert(all.end(), source.site_labels.begin(), source.site_labels.end());
  }
  return all;
}

}  // namespace

llvm::StringRef ExternalCallee(const llvm::Instruction& place) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&place);
  const auto* callee =
      call != nullptr ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
  return callee != nullptr && callee->isDeclaration() ? callee->getName() : "";
}

bool IsHook(const llvm::Instruction& place) {
  const llvm::StringRef name = ExternalCallee(place);
  return name == "sc_outline_hit" || name == "sc_outline_guard" || name == "sc_assume_hook" ||
         name == "sc_assert_hook";
}

absl::StatusOr<std::unique_ptr<Flow>> Flow::Load(
    const UnitCode& unit, const std::vector<std::filesystem::path>& bitcode) {
  std::unique_ptr<Flow> flow(new Flow);
  // The default handler ends the process.
  flow->context_.setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo*, void*) {});
  for (const std::filesystem::path& file : bitcode) {
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> part = llvm::parseIRFile(file.string(), error, flow->context_);
    if (part == nullptr) return absl::InternalError(error.getMessage().str());
    plugin::DropModuleFlags(*part);
    if (flow->module_ == nullptr) {
      flow->module_ = std::move(part);
    } else if (llvm::Linker::linkModules(*flow->module_, std::move(part))) {
      return absl::InternalError("the sources do not link");
    }
  }
  if (flow->module_ == nullptr || flow->module_->getFunction(unit.entry.caller) == nullptr) {
    return absl::InternalError("the entry point is missing");
  }
  flow->Index(unit);
  return flow;
}

void Flow::Index(const UnitCode& unit) {
  for (const llvm::Function& function : *module_) {
    if (!function.isDeclaration() && function.hasAddressTaken()) {
      address_taken_.push_back(&function);
    }
  }
  Places starts;
  const llvm::Function* previous = nullptr;
  for (const Callee* callee : {&unit.init, &unit.entry, &unit.oracle}) {
    const llvm::Function* caller = module_->getFunction(callee->caller);
    if (caller == nullptr) continue;
    starts.push_back(Start(*caller));
    if (previous != nullptr) after_return_[previous].push_back(starts.back());
    previous = caller;
  }
  const PlaceSet reached = From(starts);
  for (const llvm::Function& function : *module_) {
    for (const llvm::Instruction& place : llvm::instructions(function)) {
      if (!reached.contains(&place)) continue;
      reachable_.push_back(&place);
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&place);
      if (call == nullptr) continue;
      if (ExternalCallee(place) == "sc_outline_hit") labels_[call] = LabelsOf(*call, unit);
      for (const llvm::Function* callee : Callees(*call)) {
        if (!call->isTerminator()) after_return_[callee].push_back(call->getNextNode());
      }
    }
  }
}

std::vector<const llvm::Function*> Flow::Callees(const llvm::CallBase& call) const {
  const auto* callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  if (callee != nullptr && !callee->isDeclaration()) return {callee};
  if (IsHook(call) || (callee != nullptr && callee->isIntrinsic())) return {};
  return address_taken_;  // The library may call back.
}

PlaceSet Flow::From(const Places& starts) const {
  PlaceSet reached;
  Places entered;
  // A function that holds a start may return to any caller. One that is called on the way returns
  // only to that call, so those come second.
  const auto spread = [&](Places waiting, bool returns) {
    while (!waiting.empty()) {
      const llvm::Instruction* place = waiting.back();
      waiting.pop_back();
      if (!reached.insert(place).second) continue;
      if (const auto* call = llvm::dyn_cast<llvm::CallBase>(place)) {
        for (const llvm::Function* callee : Callees(*call)) {
          (returns ? entered : waiting).push_back(Start(*callee));
        }
      }
      if (!place->isTerminator()) {
        waiting.push_back(place->getNextNode());
        continue;
      }
      for (const llvm::BasicBlock* next : llvm::successors(place)) {
        waiting.push_back(&next->front());
      }
      const auto after = after_return_.find(place->getFunction());
      if (returns && MayReturn(*place) && after != after_return_.end()) {
        waiting.insert(waiting.end(), after->second.begin(), after->second.end());
      }
    }
  };
  spread(starts, true);
  spread(entered, false);
  return reached;
}

std::set<uint32_t> Flow::Labels(const PlaceSet& places) const {
  std::set<uint32_t> labels;
  for (const auto& [place, met] : labels_) {
    if (places.contains(place)) labels.insert(met.begin(), met.end());
  }
  return labels;
}

}  // namespace seacoral::cbmc
