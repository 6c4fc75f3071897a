#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "code/atomics.h"
#include "code/ctype_tables.h"
#include "code/decoder.h"
#include "code/emitter.h"
#include "code/long_doubles.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "seacoral/kit/flags.h"
#include "seacoral/kit/ir/initializers.h"
#include "seacoral/kit/ir/linking.h"
#include "seacoral/plugin/names.h"

namespace seacoral::symex {
namespace {

using llvm::dyn_cast;
using llvm::isa;

constexpr size_t kMostParts = 16;
constexpr unsigned kWidest = 128;
constexpr llvm::StringRef kLabelTable = SC_LABEL_TABLE_PREFIX;

Bits ToBits(const llvm::APInt& value) {
  const llvm::APInt wide = value.zext(kWidest);
  return absl::MakeUint128(wide.getRawData()[1], wide.getRawData()[0]);
}

uint64_t RegisterWidth(llvm::Type* type, const llvm::DataLayout& layout) {
  return type->isPointerTy() ? 64 : layout.getTypeSizeInBits(type).getKnownMinValue();
}

bool IsGlue(const llvm::Function& function) {
  return function.getName().starts_with(SC_CALLER_PREFIX) ||
         function.getName().starts_with(SC_GLOBAL_ACCESSOR_PREFIX) ||
         function.getName().starts_with(SC_OWN_GLOBAL_ACCESSOR_PREFIX) ||
         function.getName().starts_with(SC_FUNCTION_ACCESSOR_PREFIX) ||
         function.getName().starts_with(SC_STUB_ACCESSOR_PREFIX);
}

absl::Status Link(const std::filesystem::path& file, unsigned flags, bool is_generated,
                  llvm::LLVMContext* context, std::unique_ptr<llvm::Module>* linked) {
  auto buffer = llvm::MemoryBuffer::getFile(file.string());
  if (!buffer) return absl::NotFoundError("cannot read " + file.string());
  auto module = llvm::parseBitcodeFile((*buffer)->getMemBufferRef(), *context);
  if (!module) {
    return absl::FailedPreconditionError(
        absl::StrCat("cannot read the bitcode, which must come from Clang ", LLVM_VERSION_MAJOR,
                     ": ", llvm::toString(module.takeError())));
  }
  plugin::DropModuleFlags(**module);
  // A reason should name the user's line that calls a stub, and no line of the stub.
  if (is_generated) llvm::StripDebugInfo(**module);
  if (*linked == nullptr) {
    *linked = std::move(*module);
  } else if (llvm::Linker::linkModules(**linked, std::move(*module), flags)) {
    return absl::InvalidArgumentError("the sources do not link");
  }
  return absl::OkStatus();
}

// A weak function that no source defines may be missing from the real program, though the tests
// have a stub for it. So only its calls go to the stub, and its address stays unknown.
void SeparateWeakAddresses(llvm::Module& module) {
  std::vector<llvm::Function*> weak;
  for (llvm::Function& function : module) {
    if (function.hasExternalWeakLinkage()) weak.push_back(&function);
  }
  for (llvm::Function* function : weak) {
    llvm::Function* called =
        llvm::Function::Create(function->getFunctionType(), function->getLinkage(), "", module);
    called->takeName(function);
    function->setName(called->getName() + ".address");
    function->replaceUsesWithIf(called, [](const llvm::Use& use) {
      const auto* call = dyn_cast<llvm::CallBase>(use.getUser());
      return call != nullptr && call->isCallee(&use);
    });
  }
}

// Undoes WeakenLinkerNames, so that paths can go through those variables. A source that says "weak"
// anywhere may have meant it, and then they stay so.
void RestoreLinkerNames(const UnitCode& unit, llvm::Module& module) {
  if (std::ranges::any_of(unit.sources, [](const CSource& source) {
        return source.labelled.find("weak") != std::string::npos;
      })) {
    return;
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.hasExternalWeakLinkage()) variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
}

// Clang makes an intrinsic of a call of `floor` even where the sources define it, and machine code
// then calls their definition, with its labels.
void CallDefinitionsOfIntrinsics(llvm::Module& module) {
  for (llvm::Function& intrinsic : module) {
    if (!intrinsic.isIntrinsic() || intrinsic.arg_empty()) continue;
    const llvm::Type& type = *intrinsic.getArg(0)->getType();
    if (!type.isFloatingPointTy()) continue;
    const char* suffix = type.isFloatTy() ? "f" : type.isDoubleTy() ? "" : "l";
    llvm::Function* own = module.getFunction(LibmNameOf(intrinsic.getIntrinsicID()) + suffix);
    if (own == nullptr || own->isDeclaration() || own->hasLocalLinkage() ||
        own->getFunctionType() != intrinsic.getFunctionType()) {
      continue;
    }
    intrinsic.replaceUsesWithIf(own, [&](const llvm::Use& use) {
      return llvm::cast<llvm::Instruction>(use.getUser())->getFunction() != own;
    });
  }
}

}  // namespace

ModuleDecoder::ModuleDecoder(llvm::Module& module, const UnitCode& unit,
                             const IsModelled& is_modelled)
    : module_(module), unit_(unit), is_modelled_(is_modelled) {}

std::optional<std::vector<Part>> ModuleDecoder::PartsOf(llvm::Type* type) const {
  std::vector<Part> parts;
  if (type->isVoidTy()) return parts;
  if (!type->isSized()) return std::nullopt;
  if (!type->isAggregateType()) {
    const uint64_t width = RegisterWidth(type, layout());
    if (width > kWidest) return std::nullopt;
    return std::vector<Part>{{type, 0, static_cast<unsigned>(width)}};
  }
  auto* record = dyn_cast<llvm::StructType>(type);
  const uint64_t count = record != nullptr ? record->getNumElements() : type->getArrayNumElements();
  for (unsigned i = 0; i < count; ++i) {
    llvm::Type* element = type->getContainedType(record != nullptr ? i : 0);
    const uint64_t offset = record != nullptr
                                ? layout().getStructLayout(record)->getElementOffset(i)
                                : i * layout().getTypeAllocSize(element);
    const std::optional<std::vector<Part>> inner = PartsOf(element);
    if (!inner.has_value() || parts.size() > kMostParts) return std::nullopt;
    for (const Part& part : *inner) parts.push_back({part.type, offset + part.offset, part.width});
  }
  return parts;
}

Operand ModuleDecoder::Intern(const Constant& constant) {
  const auto [known, is_new] =
      constants_.emplace(std::tuple(constant.bits, constant.object, constant.width),
                         ~static_cast<Operand>(code_.constants.size()));
  if (is_new) code_.constants.push_back(constant);
  return known->second;
}

std::optional<Constant> ModuleDecoder::Scalar(const llvm::Constant& constant) {
  const auto width = static_cast<uint8_t>(RegisterWidth(constant.getType(), layout()));
  if (constant.isNullValue()) return Constant{0, 0, width};
  if (constant.getType()->isVectorTy()) return std::nullopt;
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(&constant)) {
    return Constant{ToBits(integer->getValue()), 0, width};
  }
  if (const auto* real = dyn_cast<llvm::ConstantFP>(&constant)) {
    return Constant{ToBits(real->getValueAPF().bitcastToAPInt()), 0, width};
  }
  if (const auto* alias = dyn_cast<llvm::GlobalAlias>(&constant)) {
    return alias->isWeakForLinker() ? std::nullopt : Scalar(*alias->getAliasee());
  }
  if (const auto* global = dyn_cast<llvm::GlobalValue>(&constant)) {
    // Whether a weak symbol has an address is up to the linker.
    if (global->hasExternalWeakLinkage()) return std::nullopt;
    return Constant{0, ObjectOf(*global), width};
  }
  const auto* expression = dyn_cast<llvm::ConstantExpr>(&constant);
  std::optional<Constant> base =
      expression != nullptr ? Scalar(*expression->getOperand(0)) : std::nullopt;
  if (!base.has_value() || layout().getTypeSizeInBits(constant.getType()) != pointer_bits() ||
      base->width > 64)
    return std::nullopt;
  llvm::APInt offset(pointer_bits(), 0);
  const auto* address = dyn_cast<llvm::GEPOperator>(expression);
  if (address != nullptr ? !address->accumulateConstantOffset(layout(), offset)
                         : !expression->isCast()) {
    return std::nullopt;
  }
  // An offset into an object has a sign, and an address has none.
  offset += absl::Uint128Low64(base->bits);
  return Constant{ToBits(base->object != 0 ? offset.sext(width) : offset.zext(width)), base->object,
                  width};
}

std::optional<std::vector<Operand>> ModuleDecoder::OperandsOf(const llvm::Constant& constant) {
  if (!PartsOf(constant.getType()).has_value()) return std::nullopt;
  if (!constant.getType()->isAggregateType()) {
    const std::optional<Constant> scalar = Scalar(constant);
    if (!scalar.has_value()) return std::nullopt;
    return std::vector{Intern(*scalar)};
  }
  std::vector<Operand> operands;
  for (unsigned i = 0; const llvm::Constant* element = constant.getAggregateElement(i); ++i) {
    const std::optional<std::vector<Operand>> inner = OperandsOf(*element);
    if (!inner.has_value()) return std::nullopt;
    operands.insert(operands.end(), inner->begin(), inner->end());
  }
  return operands;
}

bool ModuleDecoder::Deposit(const llvm::Constant& constant, uint64_t offset, Static* into) {
  if (constant.isNullValue()) return true;
  if (isa<llvm::UndefValue>(constant)) {
    into->gaps[offset] = offset + layout().getTypeAllocSize(constant.getType());
    return true;
  }
  const auto write = [&](llvm::StringRef bytes) {
    into->bytes.resize(std::max<size_t>(into->bytes.size(), offset + bytes.size()));
    std::ranges::copy(bytes, into->bytes.begin() + static_cast<ptrdiff_t>(offset));
    return true;
  };
  if (const auto* data = dyn_cast<llvm::ConstantDataSequential>(&constant))
    return write(data->getRawDataValues());
  if (constant.getType()->isAggregateType()) {
    auto* record = dyn_cast<llvm::StructType>(constant.getType());
    for (unsigned i = 0; const llvm::Constant* element = constant.getAggregateElement(i); ++i) {
      const uint64_t inner = record != nullptr
                                 ? layout().getStructLayout(record)->getElementOffset(i)
                                 : i * layout().getTypeAllocSize(element->getType());
      if (!Deposit(*element, offset + inner, into)) return false;
    }
    return true;
  }
  const std::optional<Constant> scalar =
      PartsOf(constant.getType()) ? Scalar(constant) : std::nullopt;
  if (!scalar.has_value()) return false;
  if (scalar->object != 0) into->pointers[offset] = *scalar;
  return write({reinterpret_cast<const char*>(&scalar->bits),
                layout().getTypeStoreSize(constant.getType())});
}

void ModuleDecoder::NoteUses(const llvm::Value& address, Static* of) const {
  for (const llvm::Use& use : address.uses()) {
    const llvm::User* user = use.getUser();
    const auto* instruction = dyn_cast<llvm::Instruction>(user);
    const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(user);
    if ((instruction != nullptr && IsGlue(*instruction->getFunction())) ||
        isa<llvm::LoadInst>(user))
      continue;
    if (isa<llvm::GEPOperator>(user) ||
        (intrinsic != nullptr &&
         intrinsic->getIntrinsicID() == llvm::Intrinsic::threadlocal_address)) {
      NoteUses(*user, of);
    } else if (isa<llvm::MemIntrinsic>(user)) {
      of->is_written |= use.getOperandNo() == 0;
    } else {
      of->is_written = true;
      of->escapes |= !isa<llvm::StoreInst>(user) || use.getOperandNo() == 0;
    }
  }
}

void ModuleDecoder::DecodeVariable(const llvm::GlobalVariable& variable, ObjectId id) {
  Static decoded = {.name = variable.getName().str(),
                    .is_public = !variable.hasLocalLinkage(),
                    .is_constant = variable.isConstant()};
  if (variable.getValueType()->isSized())
    decoded.size = layout().getTypeAllocSize(variable.getValueType());
  decoded.is_known = variable.hasInitializer() && Deposit(*variable.getInitializer(), 0, &decoded);
  if (variable.hasWeakAnyLinkage() || variable.hasWeakODRLinkage() ||
      plugin::IsLaidOutByLinker(variable)) {
    decoded.is_known = false;
  }
  decoded.may_overlap = plugin::IsLaidOutByLinker(variable);
  NoteUses(variable, &decoded);
  code_.statics[id - 1] = std::move(decoded);
}

ObjectId ModuleDecoder::ObjectOf(const llvm::GlobalValue& global) {
  const auto [known, is_new] = objects_.emplace(&global, code_.statics.size() + 1);
  if (!is_new) return known->second;
  code_.statics.push_back({.name = global.getName().str(), .is_known = false});
  pending_.push_back(&global);
  if (const auto* function = dyn_cast<llvm::Function>(&global)) {
    code_.statics.back().function = static_cast<int32_t>(code_.functions.size());
    code_.functions.push_back(
        {.name = function->getName().str(),
         .is_defined = !function->isDeclaration(),
         .is_variadic = function->isVarArg(),
         .is_addressed = function->hasAddressTaken(),
         .is_glue = IsGlue(*function),
         .is_of_program = function->getSubprogram() != nullptr,
         .returns_twice = function->hasFnAttribute(llvm::Attribute::ReturnsTwice) ||
                          function->getName().ends_with("setjmp")});
  }
  return known->second;
}

Operand ModuleDecoder::Builtin(const std::string& name) {
  // A name of its own, since the user may have a function of the plain one.
  llvm::Value* function =
      module_.getOrInsertFunction("builtin." + name, llvm::Type::getVoidTy(module_.getContext()))
          .getCallee();
  const ObjectId id = ObjectOf(*llvm::cast<llvm::Function>(function));
  code_.functions[code_.object(id).function].name = name;
  return Intern({0, id, 64});
}

uint32_t ModuleDecoder::PlaceOf(const llvm::Instruction& instruction) {
  const llvm::DILocation* location = instruction.getDebugLoc().get();
  if (location == nullptr || location->getLine() == 0 || location->getFilename() == "<seacoral>")
    return 0;
  const std::filesystem::path file =
      (std::filesystem::path(location->getDirectory().str()) / location->getFilename().str())
          .lexically_normal();
  // Inside a stub or another function that the user did not write, the place is their call.
  const auto has_it = [&](const FunctionLines& function) {
    return function.file == file && function.first_line <= location->getLine() &&
           location->getLine() <= function.last_line;
  };
  if (std::ranges::none_of(unit_.definitions, has_it)) return 0;
  const std::filesystem::path relative = file.lexically_relative(unit_.project_dir);
  const bool is_inside = !relative.empty() && *relative.begin() != "..";
  const auto [known, is_new] = places_.emplace(
      (is_inside ? relative : file).string() + ":" + std::to_string(location->getLine()),
      code_.places.size());
  if (is_new) code_.places.push_back(known->first);
  return known->second;
}

uint32_t ModuleDecoder::LabelAt(const llvm::Value& address, unsigned step) {
  llvm::APInt offset(pointer_bits(), 0);
  const llvm::StringRef table =
      address.stripAndAccumulateConstantOffsets(layout(), offset, true)->getName();
  const auto source = std::ranges::find_if(unit_.sources, [&](const CSource& candidate) {
    return table == kLabelTable.str() + candidate.id;
  });
  const auto site = static_cast<int>((offset.getZExtValue() / sizeof(unsigned)) + step);
  // A label that went unseen would be proved dead.
  if (source == unit_.sources.end() || site >= std::ssize(source->site_labels)) {
    status_ = absl::InternalError("a label's site is not in any table");
    return 0;
  }
  return source->site_labels[site];
}

void ModuleDecoder::NoteCall(const llvm::Function* callee) {
  const bool is_known =
      callee != nullptr && (!callee->isDeclaration() || is_modelled_(callee->getName().str()));
  if (is_known || std::exchange(calls_anything_, true)) return;
  for (const llvm::Function& function : module_) {
    // A library of the user's may also call a function by its name.
    const bool is_callable =
        function.hasAddressTaken() || (!unit_.link_flags.empty() && !function.hasLocalLinkage());
    if (function.isDeclaration() || IsGlue(function) || !is_callable) continue;
    const ObjectId id = ObjectOf(function);
    code_.functions[code_.object(id).function].is_addressed = true;
  }
}

void ModuleDecoder::NoteUnmodelled(const llvm::Instruction& instruction) {
  NoteCall(nullptr);
  const auto* call = dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr) return;
  const auto* callee =
      dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCastsAndAliases());
  if (callee == nullptr || callee->isDeclaration()) return;
  const ObjectId id = ObjectOf(*callee);
  code_.functions[code_.object(id).function].is_addressed = true;
}

int32_t ModuleDecoder::Root(const Callee& callee) {
  const llvm::Function* caller =
      callee.caller.empty() ? nullptr : module_.getFunction(callee.caller);
  if (caller == nullptr) return -1;
  const ObjectId id = ObjectOf(*caller);
  return code_.object(id).function;
}

absl::StatusOr<Code> ModuleDecoder::Run(bool with_set_up) && {
  code_.entry = Root(unit_.entry);
  code_.has_set_up = with_set_up;
  code_.init = Root(with_set_up ? Callee{.caller = SC_SET_UP_FUNCTION} : unit_.init);
  code_.oracle = Root(unit_.oracle);
  code_.has_constructors = module_.getNamedGlobal("llvm.global_ctors") != nullptr;
  code_.pointers_may_wrap = plugin::ArithmeticMayWrap(unit_);
  code_.null_may_be_valid = plugin::NullMayBeValid(unit_);
  if (code_.entry < 0 || (code_.init < 0 && unit_.has_init()) ||
      (code_.oracle < 0 && unit_.has_oracle())) {
    return absl::InternalError("the bitcode lacks a caller");
  }
  for (const Global& global : unit_.model.globals) {
    const llvm::GlobalVariable* variable =
        global.is_defined ? nullptr : module_.getNamedGlobal(global.identifier);
    if (const llvm::Function* accessor = module_.getFunction(global.accessor)) {
      for (const llvm::Instruction& instruction : llvm::instructions(accessor)) {
        for (const llvm::Value* operand : instruction.operand_values()) {
          if (variable == nullptr)
            variable = dyn_cast<llvm::GlobalVariable>(operand->stripPointerCastsAndAliases());
        }
      }
    }
    code_.globals.push_back(variable != nullptr ? ObjectOf(*variable) : 0);
    if (variable == nullptr && global.is_defined) {
      return absl::InternalError("the bitcode lacks the global " + global.name);
    }
  }
  for (const Type& type : unit_.model.types) {
    for (const Type::Function& function : type.functions) {
      const llvm::Function* accessor = module_.getFunction(function.accessor);
      const auto* exit = accessor != nullptr && !accessor->empty()
                             ? dyn_cast<llvm::ReturnInst>(accessor->back().getTerminator())
                             : nullptr;
      const auto* target =
          exit != nullptr ? dyn_cast<llvm::Function>(exit->getReturnValue()) : nullptr;
      if (target != nullptr) code_.callbacks[function.accessor] = ObjectOf(*target);
    }
  }
  while (!pending_.empty()) {
    const llvm::GlobalValue* global = pending_.back();
    pending_.pop_back();
    const ObjectId id = objects_[global];
    if (const auto* variable = dyn_cast<llvm::GlobalVariable>(global))
      DecodeVariable(*variable, id);
    if (isa<llvm::Function>(global) && !global->isDeclaration()) {
      DecodeFunction(*module_.getFunction(global->getName()), code_.object(id).function, this);
    }
  }
  if (!status_.ok()) return status_;
  return std::move(code_);
}

absl::StatusOr<Code> LoadCode(const UnitCode& unit,
                              const std::vector<std::filesystem::path>& bitcode,
                              const std::filesystem::path& library, const IsModelled& is_modelled,
                              bool with_set_up) {
  llvm::LLVMContext context;
  // The default handler prints, and exits on an error.
  context.setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo*, void*) {});
  std::unique_ptr<llvm::Module> module;
  for (int i = 0; i < std::ssize(bitcode); ++i) {
    // The stubs come after the sources.
    if (i == std::ssize(unit.sources)) SeparateWeakAddresses(*module);
    if (absl::Status status =
            Link(bitcode[i], llvm::Linker::None, i >= std::ssize(unit.sources), &context, &module);
        !status.ok())
      return status;
  }
  RestoreLinkerNames(unit, *module);
  plugin::MarkRedeclaredLocals(*module);
  plugin::MarkUnspecifiedBytes(*module);
  if (!unit.keeps_c_locale) AllowOtherLocales(*module);
  CallDefinitionsOfIntrinsics(*module);
  LowerLongDoubles(*module);
  if (absl::Status status =
          Link(library, llvm::Linker::LinkOnlyNeeded, /*is_generated=*/true, &context, &module);
      !status.ok())
    return status;
  LowerAtomics(*module);
  return ModuleDecoder(*module, unit, is_modelled).Run(with_set_up);
}

}  // namespace seacoral::symex
