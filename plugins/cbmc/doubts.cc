#include "cbmc/doubts.h"

#include <algorithm>
#include <array>
#include <set>

#include "cbmc/shapes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "seacoral/kit/flags.h"
#include "seacoral/kit/ir/linking.h"
#include "seacoral/kit/ir/loose_floats.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/names.h"

namespace seacoral::cbmc {
namespace {

using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;
using llvm::Value;

// Library functions whose models allow all that the standard does.
struct Modelled {
  const char* name;
  int writes = -1;     // The argument that it writes through.
  unsigned reads = 0;  // The arguments that it reads through, a bit for each.
};

constexpr std::array kModelled = std::to_array<Modelled>({
    {"llvm.memcpy", 0, 2},
    {"llvm.memmove", 0, 2},
    {"llvm.memset", 0},
    {"memcpy", 0, 2},
    {"memmove", 0, 2},
    {"memset", 0},
    {"memcmp", -1, 3},
    {"strcmp", -1, 3},
    {"strncmp", -1, 3},
    {"strlen", -1, 1},
    {"malloc"},
    {"calloc"},
    {"free"},
    {"exit"},
    {"_exit"},
    {"_Exit"},
    {"abort"},
    {"__assert_fail"},
    {"llvm.expect"},
    {"llvm.stacksave"},
    {"llvm.stackrestore"},
    {"llvm.lifetime"},
    {"abs"},
    {"labs"},
});

const Modelled* ModelOf(const Instruction& place) {
  const llvm::StringRef name = ExternalCallee(place);
  const auto* found = std::ranges::find_if(kModelled, [&](const Modelled& model) {
    return name == model.name || name.starts_with(std::string(model.name) + ".");
  });
  return found != kModelled.end() ? found : nullptr;
}

struct Access {
  const Instruction* place;
  const Value* address;
  llvm::Type* type;  // Null for a library call.
  bool writes;
};

std::vector<Access> AccessesOf(const Instruction& place) {
  if (const auto* load = dyn_cast<llvm::LoadInst>(&place)) {
    return {{load, load->getPointerOperand(), load->getType(), false}};
  }
  if (const auto* store = dyn_cast<llvm::StoreInst>(&place)) {
    return {{store, store->getPointerOperand(), store->getValueOperand()->getType(), true}};
  }
  std::vector<Access> accesses;
  const Modelled* model = ModelOf(place);
  for (int i = 0; model != nullptr && i < 2; ++i) {
    if (model->writes == i || (model->reads >> i & 1) != 0) {
      accesses.push_back({&place, place.getOperand(i), nullptr, model->writes == i});
    }
  }
  return accesses;
}

const Value* BaseOf(const Value* address) { return llvm::getUnderlyingObject(address, 0); }

bool IsLocal(const Value* base) {
  const auto* argument = dyn_cast<llvm::Argument>(base);
  return isa<llvm::AllocaInst>(base) ||
         (argument != nullptr && (argument->hasByValAttr() || argument->hasStructRetAttr()));
}

bool IsConstant(const Value* base) {
  const auto* global = dyn_cast<llvm::GlobalVariable>(base);
  return global != nullptr && global->isConstant();
}

// A local that is only ever read and written whole, by name.
bool IsPrivate(const Value* address) {
  const auto* local = dyn_cast<llvm::AllocaInst>(address);
  return local != nullptr && std::ranges::all_of(local->users(), [&](const llvm::User* user) {
           const std::vector<Access> accesses = AccessesOf(*llvm::cast<Instruction>(user));
           return accesses.size() == 1 && accesses[0].type == local->getAllocatedType() &&
                  accesses[0].address == local &&
                  !(accesses[0].writes && user->getOperand(0) == local);
         });
}

bool IsUnion(const llvm::Type* type) {
  const auto* record = dyn_cast<llvm::StructType>(type);
  return record != nullptr && record->hasName() && record->getName().starts_with("union.");
}

// Whether it names a variable, or a part of one, with the type that this was declared with.
bool HasDeclaredType(const Value* address, const llvm::Type* type) {
  const llvm::Type* declared = nullptr;
  if (const auto* local = dyn_cast<llvm::AllocaInst>(address)) declared = local->getAllocatedType();
  if (const auto* global = dyn_cast<llvm::GlobalVariable>(address)) {
    declared = global->getValueType();
  }
  if (const auto* part = dyn_cast<llvm::GEPOperator>(address)) {
    if (!HasDeclaredType(part->getPointerOperand(), part->getSourceElementType())) return false;
    declared = part->getResultElementType();
  }
  // An address is also that of its first part.
  while (declared != nullptr && declared != type && !IsUnion(declared) &&
         declared->getNumContainedTypes() > 0) {
    declared = declared->getContainedType(0);
  }
  return declared != nullptr && declared == type && !IsUnion(declared);
}

bool IsExotic(const llvm::Type* type) {
  return type->isVectorTy() ||
         (type->isFloatingPointTy() && !type->isFloatTy() && !type->isDoubleTy());
}

bool HasPart(const llvm::Type* type, bool (llvm::Type::*is)() const) {
  return (type->*is)() || std::ranges::any_of(type->subtypes(), [&](const llvm::Type* part) {
           return HasPart(part, is);
         });
}

bool IsUnsignedEnum(const llvm::DIType* type) {
  for (const llvm::DIDerivedType* derived = nullptr;
       (derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) != nullptr;) {
    type = derived->getBaseType();
  }
  const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
  if (composite == nullptr) return false;
  if (composite->getTag() != llvm::dwarf::DW_TAG_enumeration_type) {
    return IsUnsignedEnum(composite->getBaseType());
  }
  const auto* base = llvm::dyn_cast_or_null<llvm::DIBasicType>(composite->getBaseType());
  return base == nullptr || base->getEncoding() != llvm::dwarf::DW_ATE_signed;
}

// Whether an expression may have an enum's type: a variable, a member, a cast or a call. The entry
// point's result alone does not make one.
bool HasEnumValues(const Flow& flow, const UnitCode& unit) {
  llvm::DebugInfoFinder finder;
  finder.processModule(flow.module());
  bool found = false;
  for (const llvm::DIType* type : finder.types()) {
    found |= type->getTag() == llvm::dwarf::DW_TAG_member && IsUnsignedEnum(type);
  }
  for (const llvm::DIGlobalVariableExpression* global : finder.global_variables()) {
    found |= IsUnsignedEnum(global->getVariable()->getType());
  }
  for (const llvm::DICompileUnit* file : finder.compile_units()) {
    for (const llvm::DIScope* cast : file->getRetainedTypes()) {
      found |= IsUnsignedEnum(dyn_cast<llvm::DIType>(cast));
    }
  }
  for (const Instruction* place : flow.reachable()) {
    if (place->getFunction()->getName() == unit.entry.caller) continue;
    for (const llvm::DbgVariableRecord& local : llvm::filterDbgVars(place->getDbgRecordRange())) {
      found |= IsUnsignedEnum(local.getVariable()->getType());
    }
    const auto* call = dyn_cast<llvm::CallBase>(place);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || callee->getSubprogram() == nullptr) continue;
    const llvm::DITypeRefArray types = callee->getSubprogram()->getType()->getTypeArray();
    found |= types.size() > 0 && IsUnsignedEnum(types[0]);
  }
  // An enum that only a declaration in another file mentions has no debug information.
  return found || std::ranges::any_of(unit.model.globals,
                                      [&](const Global& global) { return !global.is_defined; });
}

// Whether it treats a 32-bit value as unsigned, in a way that a signed one would not be.
bool DependsOnSign(const Instruction& place) {
  if (place.getNumOperands() == 0 || !place.getOperand(0)->getType()->isIntegerTy(32)) return false;
  if (const auto* compare = dyn_cast<llvm::ICmpInst>(&place)) return compare->isUnsigned();
  const unsigned code = place.getOpcode();
  return code == Instruction::UDiv || code == Instruction::URem || code == Instruction::LShr ||
         code == Instruction::ZExt || code == Instruction::UIToFP;
}

// CBMC would take one at address zero for a fault.
bool IsStoreToRegister(const Instruction& place) {
  const auto* store = dyn_cast<llvm::StoreInst>(&place);
  return store != nullptr && store->isVolatile() &&
         !isa<llvm::AllocaInst, llvm::GlobalVariable>(BaseOf(store->getPointerOperand()));
}

// Whether it is pointer arithmetic whose result is not just followed, where a check would see it.
bool KeepsComputedPointer(const Instruction& place) {
  const auto* step = dyn_cast<llvm::GetElementPtrInst>(&place);
  return step != nullptr && !step->hasAllConstantIndices() &&
         std::ranges::any_of(step->users(), [&](const llvm::User* user) {
           return llvm::getLoadStorePointerOperand(user) != step;
         });
}

bool MayWrite(const Instruction& place) {
  const auto* store = dyn_cast<llvm::StoreInst>(&place);
  return store != nullptr ? !IsPrivate(store->getPointerOperand())
                          : isa<llvm::CallBase>(place) && !IsHook(place);
}

// Whether the value is still waiting to be used when a call or a write happens. C leaves the order
// open, and CBMC's is not Clang's.
bool IsReadEarly(const Instruction& value, int depth = 0) {
  constexpr int kDeepest = 16;
  return std::ranges::any_of(value.users(), [&](const llvm::User* user) {
    const auto* use = llvm::cast<Instruction>(user);
    if (isa<llvm::PHINode>(use)) return depth < kDeepest && IsReadEarly(*use, depth + 1);
    const llvm::BasicBlock* last = use->getParent();
    // Clang lays out the blocks of one expression in order.
    for (const Instruction* between = &value; between != use;) {
      const llvm::BasicBlock* block = between->getParent();
      if (between->isTerminator() && (block == last || block->getNextNode() == nullptr))
        return true;
      between = between->isTerminator() ? &block->getNextNode()->front() : between->getNextNode();
      if (between != use && MayWrite(*between)) return true;
    }
    return !isa<llvm::CallBase>(use) && (depth == kDeepest || IsReadEarly(*use, depth + 1));
  });
}

class Finder {
 public:
  Finder(const Flow& flow, const UnitCode& unit)
      : flow_(flow),
        unit_(unit),
        model_(unit.model),
        pointers_may_wrap_(plugin::ArithmeticMayWrap(unit)),
        has_enum_values_(HasEnumValues(flow, unit)) {
    for (const Global& global : model_.globals) {
      if (global.role == Global::kProgram) modelled_globals_.insert(global.identifier);
    }
    for (const Instruction* place : flow.reachable()) {
      if (IsGlue(*place) || IsHook(*place)) continue;
      if (std::string why = Unmodelled(*place); !why.empty()) doubts_[why].push_back(place);
      for (const Access& access : AccessesOf(*place)) accesses_.push_back(access);
    }
    FindAliases();
    FindOpenOrders();
    FindPunning();
  }

  std::map<std::string, Places> Take() { return std::move(doubts_); }

 private:
  bool IsGlue(const Instruction& place) const {
    const llvm::StringRef function = place.getFunction()->getName();
    return function == unit_.init.caller || function == unit_.entry.caller ||
           function == unit_.oracle.caller;
  }

  std::string Unmodelled(const Instruction& place) {
    if (place.isVolatile() && !isa<llvm::StoreInst>(place)) return "a volatile read";
    if (IsStoreToRegister(place)) return "a volatile write through a pointer";
    if (place.isAtomic()) return "an atomic operation";
    if (plugin::IsLooseFloatOperation(place)) return "floating point that a flag makes inexact";
    if (pointers_may_wrap_ && KeepsComputedPointer(place))
      return "pointer arithmetic that may wrap";
    if (IsExotic(place.getType())) return "long double or a vector";
    for (const Value* operand : place.operand_values()) {
      if (IsExotic(operand->getType())) return "long double or a vector";
      std::set<const Value*> seen;
      if (std::string why = UnmodelledConstant(operand, seen); !why.empty()) return why;
    }
    if (const auto* call = dyn_cast<llvm::CallBase>(&place)) return UnmodelledCall(*call);
    if (isa<llvm::PtrToIntInst, llvm::IntToPtrInst>(place)) return "an address used as a number";
    if (isa<llvm::BitCastInst>(place)) return "the bits of a floating-point value";
    if (isa<llvm::IndirectBrInst, llvm::VAArgInst>(place)) return "an extension of C";
    if (const auto* compare = dyn_cast<llvm::ICmpInst>(&place);
        compare != nullptr && compare->getOperand(0)->getType()->isPointerTy() &&
        !(compare->isEquality() && std::ranges::any_of(compare->operand_values(),
                                                       llvm::IsaPred<llvm::ConstantPointerNull>))) {
      return "a comparison of pointers";
    }
    // CBMC promotes every enum to int, where compilers make most of them unsigned.
    if (has_enum_values_ && DependsOnSign(place))
      return "unsigned arithmetic on what may be an enum";
    return "";
  }

  static std::string UnmodelledCall(const llvm::CallBase& call) {
    if (call.isInlineAsm()) return "inline assembly";
    if (call.getCalledFunction() == nullptr) return "a call through a pointer or with no prototype";
    if (call.getCalledFunction()->isWeakForLinker()) return "a call to a weak function";
    const llvm::StringRef name = ExternalCallee(call);
    if (name == "sc_outline_volatile") return "a volatile read";
    if (name.empty() || ModelOf(call) != nullptr) return "";
    const llvm::StringRef shown = name.starts_with("llvm.") ? name.split('.').second : name;
    return "a call to " + shown.split('.').first.str();
  }

  // Follows initializers, since a constant table may point to anything.
  std::string UnmodelledConstant(const Value* value, std::set<const Value*>& seen) const {
    const auto* constant = dyn_cast<llvm::Constant>(value);
    if (constant == nullptr || isa<llvm::Function, llvm::ConstantData>(value) ||
        !seen.insert(value).second) {
      return "";
    }
    if (const auto* expression = dyn_cast<llvm::ConstantExpr>(value);
        expression != nullptr &&
        (expression->isCast() || expression->getOperand(0)->isNullValue())) {
      return "an address used as a number";
    }
    if (const auto* global = dyn_cast<llvm::GlobalVariable>(value)) {
      // The linker adds a number to a static whose name is taken.
      const std::string name = global->getName().rtrim("0123456789").ends_with(".")
                                   ? global->getName().rsplit('.').first.str()
                                   : global->getName().str();
      if (plugin::IsLaidOutByLinker(*global) && !name.starts_with(SC_LABEL_TABLE_PREFIX)) {
        return "where the linker puts " + name;
      }
      if (!(global->isConstant() && global->hasInitializer()) &&
          !modelled_globals_.contains(name)) {
        return global->isDeclaration() ? "the library's variable " + name
                                       : "a static variable that earlier calls may have changed";
      }
    }
    for (const Value* part : constant->operand_values()) {
      if (std::string why = UnmodelledConstant(part, seen); !why.empty()) return why;
    }
    return "";
  }

  bool InputsHavePointers() const {
    return std::ranges::any_of(model_.parameters,
                               [&](const Parameter& input) {
                                 return HasPointers(model_, model_.types[input.type]);
                               }) ||
           std::ranges::any_of(model_.globals, [&](const Global& global) {
             return global.is_input && HasPointers(model_, model_.types[global.type]);
           });
  }

  // Proofs give each input pointer an object of its own, with arbitrary contents. That stands for
  // shared objects too, until a read follows a write that might have changed it.
  void FindAliases() {
    if (!InputsHavePointers()) return;
    Places writes_anywhere;
    Places writes_through_pointers;
    for (const Access& access : accesses_) {
      const Value* base = BaseOf(access.address);
      if (!access.writes || IsLocal(base)) continue;
      writes_anywhere.push_back(access.place->getNextNode());
      if (!isa<llvm::GlobalVariable>(base)) {
        writes_through_pointers.push_back(access.place->getNextNode());
      }
    }
    const PlaceSet after_any = flow_.From(writes_anywhere);
    const PlaceSet after_pointers = flow_.From(writes_through_pointers);
    for (const Access& access : accesses_) {
      const Value* base = BaseOf(access.address);
      if (access.writes || IsLocal(base) || IsConstant(base)) continue;
      if ((isa<llvm::GlobalVariable>(base) ? after_pointers : after_any).contains(access.place)) {
        doubts_["a read after a write through what may be the same input"].push_back(access.place);
      }
    }
  }

  void FindOpenOrders() {
    // A function can change what its caller sees only through a global or a pointer.
    if (std::ranges::all_of(accesses_, [](const Access& access) {
          return !access.writes || IsLocal(BaseOf(access.address));
        })) {
      return;
    }
    for (const Instruction* place : flow_.reachable()) {
      const auto* load = dyn_cast<llvm::LoadInst>(place);
      const bool may_change = load != nullptr ? !IsPrivate(load->getPointerOperand()) &&
                                                    !IsConstant(BaseOf(load->getPointerOperand()))
                                              : isa<llvm::CallBase>(place) && !IsHook(*place);
      if (may_change && !IsGlue(*place) && IsReadEarly(*place)) {
        doubts_["an order of evaluation that C leaves open"].push_back(place);
      }
    }
  }

  // CBMC makes up the bits of an address and of a computed NaN.
  bool MemoryHasMadeUpBits() const {
    for (const Type& type : model_.types) {
      const bool has_parts = type.kind == Type::kPointer || type.kind == Type::kArray;
      if (has_parts && HasPointers(model_, model_.types[type.element])) return true;
      for (const Type::Field& field : type.fields) {
        if (HasPointers(model_, model_.types[field.type])) return true;
      }
    }
    for (const llvm::GlobalVariable& global : flow_.module().globals()) {
      if (HasPart(global.getValueType(), &llvm::Type::isPointerTy) ||
          HasPart(global.getValueType(), &llvm::Type::isX86_FP80Ty)) {
        return true;
      }
    }
    return std::ranges::any_of(accesses_, [](const Access& access) {
      return access.writes && access.type != nullptr && !IsPrivate(access.address) &&
             (HasPart(access.type, &llvm::Type::isPointerTy) ||
              HasPart(access.type, &llvm::Type::isFloatingPointTy));
    });
  }

  void FindPunning() {
    if (!MemoryHasMadeUpBits()) return;
    for (const Access& access : accesses_) {
      if (access.writes || (access.type != nullptr && access.type->isPointerTy())) continue;
      const auto* member = dyn_cast<llvm::GEPOperator>(access.address);
      const bool is_member = member != nullptr && member->getNumIndices() == 2 &&
                             member->getSourceElementType()->isStructTy() &&
                             member->getResultElementType() == access.type && !HasUnion();
      if (is_member || HasDeclaredType(access.address, access.type)) continue;
      doubts_["a read that may see the bytes of an address or a NaN"].push_back(access.place);
    }
  }

  bool HasUnion() const {
    if (!has_union_.has_value()) {
      llvm::DebugInfoFinder finder;
      finder.processModule(flow_.module());
      has_union_ = std::ranges::any_of(finder.types(), [](const llvm::DIType* type) {
        return type->getTag() == llvm::dwarf::DW_TAG_union_type;
      });
    }
    return *has_union_;
  }

  const Flow& flow_;
  const UnitCode& unit_;
  const InputModel& model_;
  const bool pointers_may_wrap_;
  const bool has_enum_values_;
  mutable std::optional<bool> has_union_;
  std::set<std::string> modelled_globals_;
  std::vector<Access> accesses_;
  std::map<std::string, Places> doubts_;
};

}  // namespace

std::map<std::string, Places> FindDoubts(const Flow& flow, const UnitCode& unit) {
  return Finder(flow, unit).Take();
}

}  // namespace seacoral::cbmc
