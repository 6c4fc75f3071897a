#include "load.h"

#include <algorithm>

#include "address.h"
#include "calls.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "marks.h"
#include "seacoral/kit/ir/initializers.h"
#include "seacoral/kit/ir/linking.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/names.h"

namespace seacoral::luncov {
namespace {

using llvm::dyn_cast;

constexpr llvm::StringLiteral kStaticLocal = "sc-static-local";

std::vector<llvm::CallBase*> CallsOf(const llvm::Module& module, llvm::StringRef name) {
  std::vector<llvm::CallBase*> calls;
  if (llvm::Function* function = module.getFunction(name)) {
    for (llvm::User* user : function->users()) {
      auto* call = dyn_cast<llvm::CallBase>(user);
      if (call != nullptr && call->getCalledFunction() == function) calls.push_back(call);
    }
  }
  return calls;
}

absl::Status MarkSites(const CSource& source, const std::set<uint32_t>& open, llvm::Module& module,
                       std::set<uint32_t>& compiled) {
  for (llvm::CallBase* call : CallsOf(module, "sc_luncov_site")) {
    const Address site = AddressOf(call->getArgOperand(0), module.getDataLayout());
    const int64_t index = site.offset / int64_t{sizeof(unsigned)};
    if (site.base->getName() != SC_LABEL_TABLE_PREFIX + source.id || !site.terms.empty() ||
        index < 0 || index >= std::ssize(source.site_labels)) {
      return absl::InternalError("a label of " + source.path + " has no fixed number");
    }
    const uint32_t label = source.site_labels[static_cast<int>(index)];
    compiled.insert(label);
    llvm::IRBuilder<> at(call);
    if (open.contains(label)) AddHit(at, label, at.getTrue());
    call->eraseFromParent();
  }
  return absl::OkStatus();
}

void ReplaceHook(llvm::Module& module, llvm::StringRef name, Mark mark) {
  for (llvm::CallBase* call : CallsOf(module, name)) {
    llvm::IRBuilder<> at(call);
    llvm::Value* holds = at.CreateIsNotNull(call->getArgOperand(0));
    if (mark != Mark::kAssume) AddMark(at, Mark::kMayEnd, at.CreateNot(holds));
    if (mark != Mark::kNone) AddMark(at, mark, holds);
    call->eraseFromParent();
  }
}

void ForgetUnspecifiedBytes(llvm::Module& module) {
  plugin::MarkRedeclaredLocals(module);
  plugin::MarkUnspecifiedBytes(module);
  for (const char* marker : {plugin::kUnspecified, plugin::kUnset}) {
    for (llvm::CallBase* call : CallsOf(module, marker)) {
      llvm::IRBuilder<> at(call);
      FillWithAnything(at, call->getArgOperand(0), call->getArgOperand(1));
      call->eraseFromParent();
    }
  }
}

// Keeps LLVM from taking for granted what an initializer leaves out or the linker decides.
void ForgetWhatIsOpen(llvm::GlobalVariable& variable) {
  const bool is_placed = plugin::IsLaidOutByLinker(variable);
  // The gaps of a local's initializer, which is private, are marked where it is copied.
  const bool has_gaps = variable.hasInitializer() && !variable.hasPrivateLinkage() &&
                        plugin::HasUndefinedPart(*variable.getInitializer());
  if (is_placed || has_gaps) variable.setExternallyInitialized(true);
  // Its address may be that of another name.
  if (is_placed || variable.isDeclaration()) {
    variable.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  }
}

// As with `int count;` in a header. Where the definitions differ, the linker may take either.
void DropRedefinitions(llvm::Module& earlier, llvm::Module& part) {
  for (llvm::GlobalVariable& variable : part.globals()) {
    llvm::GlobalVariable* first = earlier.getGlobalVariable(variable.getName());
    if (variable.hasExternalLinkage() && first != nullptr && first->hasExternalLinkage() &&
        first->hasInitializer()) {
      if (variable.hasInitializer() && variable.getInitializer() != first->getInitializer()) {
        first->setExternallyInitialized(true);
      }
      variable.setInitializer(nullptr);
    }
  }
}

llvm::GlobalVariable* Find(const Global& global, const llvm::Module& module) {
  if (!global.is_defined) return module.getGlobalVariable(global.identifier);
  const llvm::Function* accessor = module.getFunction(global.accessor);
  if (accessor == nullptr || accessor->empty()) return nullptr;
  const auto* result = dyn_cast<llvm::ReturnInst>(accessor->back().getTerminator());
  return result != nullptr ? dyn_cast<llvm::GlobalVariable>(result->getReturnValue()) : nullptr;
}

// The accessors take the address of every global, which the program does not.
void RemoveAccessors(const UnitCode& unit, llvm::Module& module) {
  for (const CSource& source : unit.sources) {
    const std::string prefix = SC_GLOBAL_ACCESSOR_PREFIX + source.id + "_";
    for (llvm::Function& function : module) {
      if (function.getName().starts_with(prefix)) function.deleteBody();
    }
  }
}

void ClassifyGlobals(const InputModel& model, Loaded& loaded) {
  const bool has_constructors = loaded.module->getGlobalVariable("llvm.global_ctors") != nullptr;
  for (llvm::GlobalVariable& variable : loaded.module->globals()) {
    variable.removeDeadConstantUsers();
    ForgetWhatIsOpen(variable);
    if (!IsVariable(variable)) continue;
    const Usage usage = UsageOf(variable);
    if (variable.hasLocalLinkage() && !usage.escapes) variable.addAttribute(kPrivate);
    if (variable.hasAttribute(kStaticLocal) && !usage.is_written) variable.setConstant(true);
  }
  for (uint32_t i = 0; i < model.globals.size(); ++i) {
    const Global& global = model.globals[i];
    llvm::GlobalVariable* variable = loaded.globals[i];
    if (variable == nullptr || !variable->hasDefinitiveInitializer()) continue;
    if (global.is_input || global.is_volatile) {
      variable->setConstant(false);
      continue;
    }
    const bool is_kept = global.has_initializer && !UsageOf(*variable).is_written;
    // Whatever the unit calls may write a global that is not static.
    if (is_kept && !global.is_ignored && variable->hasLocalLinkage()) {
      variable->setConstant(true);
    } else if ((is_kept || global.is_ignored) && !has_constructors) {
      variable->addAttribute(kStartsInitial);
    }
  }
}

}  // namespace

absl::StatusOr<Loaded> Load(const UnitCode& unit, const std::vector<std::string>& bitcode,
                            const std::set<uint32_t>& open, llvm::LLVMContext& context) {
  if (bitcode.size() != unit.sources.size() || bitcode.empty()) {
    return absl::InvalidArgumentError("each source needs one file of bitcode");
  }
  Loaded loaded;
  for (uint32_t i = 0; i < unit.sources.size(); ++i) {
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> part = llvm::parseIRFile(bitcode[i], error, context);
    if (part == nullptr) return absl::InternalError(error.getMessage().str());
    if (!part->getModuleInlineAsm().empty()) {
      return absl::UnimplementedError("assembly outside functions in " + unit.sources[i].path);
    }
    plugin::DropModuleFlags(*part);
    const absl::Status marked = MarkSites(unit.sources[i], open, *part, loaded.compiled_labels);
    if (!marked.ok()) return marked;
    // Clang names one FUNCTION.NAME. After linking, other statics have dots too.
    for (llvm::GlobalVariable& variable : part->globals()) {
      if (variable.hasLocalLinkage() && variable.getName().contains('.')) {
        variable.addAttribute(kStaticLocal);
      }
    }
    if (loaded.module == nullptr) {
      loaded.module = std::move(part);
      continue;
    }
    DropRedefinitions(*loaded.module, *part);
    if (llvm::Linker::linkModules(*loaded.module, std::move(part))) {
      return absl::InternalError("the sources do not link");
    }
  }

  llvm::Module& module = *loaded.module;
  for (llvm::Function& function : module) {
    for (const llvm::Instruction* instruction : InstructionsOf(function)) {
      std::string obstacle = ObstacleIn(*instruction);
      if (!obstacle.empty()) loaded.obstacles.emplace(&function, std::move(obstacle));
    }
  }
  ForgetUnspecifiedBytes(module);
  llvm::StripDebugInfo(module);
  ReplaceHook(module, "sc_assume_hook", Mark::kAssume);
  const bool asserts = std::ranges::count(unit.ignored_kinds, "assertion-failure") == 0;
  ReplaceHook(module, "sc_assert_hook", asserts ? Mark::kOnlyIf : Mark::kNone);
  for (const Global& global : unit.model.globals) {
    loaded.globals.push_back(Find(global, module));
  }
  RemoveAccessors(unit, module);
  ClassifyGlobals(unit.model, loaded);
  return loaded;
}

}  // namespace seacoral::luncov
