#include "context.h"

#include <algorithm>

#include "marks.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::luncov {
namespace {

constexpr int kDeepest = 3;       // Pointers that a statement is followed through.
constexpr int kMostVisits = 500;  // For one input. Leaving a fact out is always sound.

// Assumes the `non-null` and the size mappings of inputs. Memory has no other shape: objects have
// any size and content, and may overlap.
class Statements {
 public:
  Statements(const InputModel& model, llvm::IRBuilder<>* at) : model_(model), at_(*at) {}

  void Add(uint32_t type, llvm::Value* place) {
    visits_ = 0;
    Visit(model_.types[type], place, at_.getFalse(), 0);
  }

 private:
  // Of one size mapping: each condition holds unless the input that it is about does not exist.
  struct Mapping {
    std::vector<llvm::Value*> pointer_is_set;
    std::vector<llvm::Value*> size_is_zero;
  };

  llvm::Value* Read(llvm::Type* type, llvm::Value* place) {
    llvm::LoadInst* load = at_.CreateLoad(type, place);
    load->setMetadata(kStatement, llvm::MDNode::get(at_.getContext(), {}));
    return load;
  }

  void Assume(llvm::Value* a, llvm::Value* b) { AddMark(at_, Mark::kOnlyIf, at_.CreateOr(a, b)); }

  void Visit(const Type& type, llvm::Value* place, llvm::Value* absent, int depth) {
    if (++visits_ > kMostVisits) return;
    if (type.kind == Type::kPointer) VisitPointer(type, place, absent, depth);
    if (type.kind == Type::kStruct) VisitStruct(type, place, absent, depth);
    if (type.kind == Type::kInteger && type.length.has_value()) {
      llvm::Value* size = Read(at_.getIntNTy(8 * type.size), place);
      if (type.is_signed) Assume(at_.CreateIsNotNeg(size), absent);
      Mapping& mapping = mappings_[*type.length];
      mapping.size_is_zero.push_back(at_.CreateOr(at_.CreateIsNull(size), absent));
      for (llvm::Value* is_set : mapping.pointer_is_set)
        Assume(is_set, mapping.size_is_zero.back());
    }
  }

  void VisitPointer(const Type& type, llvm::Value* place, llvm::Value* absent, int depth) {
    llvm::Value* pointer = Read(at_.getPtrTy(), place);
    if (type.non_null) Assume(at_.CreateIsNotNull(pointer), absent);
    if (type.length.has_value()) {
      Mapping& mapping = mappings_[*type.length];
      mapping.pointer_is_set.push_back(at_.CreateOr(at_.CreateIsNotNull(pointer), absent));
      for (llvm::Value* is_zero : mapping.size_is_zero) {
        Assume(mapping.pointer_is_set.back(), is_zero);
      }
    }
    if (type.extent != Type::kOne || model_.empty_blocks || depth == kDeepest) return;
    if (!type.non_null) absent = at_.CreateOr(at_.CreateIsNull(pointer), absent);
    Visit(model_.types[type.element], pointer, absent, depth + 1);
  }

  void VisitStruct(const Type& type, llvm::Value* place, llvm::Value* absent, int depth) {
    std::map<uint32_t, Mapping> outer;
    for (const uint32_t length : type.own_lengths) std::swap(outer[length], mappings_[length]);
    for (const Type::Field& field : type.fields) {
      if (field.bit_width != 0) continue;
      Visit(model_.types[field.type], at_.CreatePtrAdd(place, at_.getInt32(field.bit_offset / 8)),
            absent, depth);
    }
    for (auto& [length, mapping] : outer) mappings_[length] = std::move(mapping);
  }

  const InputModel& model_;
  llvm::IRBuilder<>& at_;
  std::map<uint32_t, Mapping> mappings_;
  int visits_ = 0;
};

llvm::Function* Begin(llvm::IRBuilder<>& at, llvm::Module& module, const char* name) {
  auto* function = llvm::Function::Create(llvm::FunctionType::get(at.getVoidTy(), false),
                                          llvm::Function::InternalLinkage, name, module);
  function->addFnAttr(llvm::Attribute::NullPointerIsValid);
  at.SetInsertPoint(llvm::BasicBlock::Create(at.getContext(), "", function));
  return function;
}

llvm::AllocaInst* AddBytes(llvm::IRBuilder<>& at, uint64_t size) {
  constexpr llvm::Align kAlignment = llvm::Align::Constant<16>();
  llvm::AllocaInst* bytes =
      at.CreateAlloca(llvm::ArrayType::get(at.getInt8Ty(), std::max<uint64_t>(size, 1)));
  bytes->setAlignment(kAlignment);
  FillWithAnything(at, *bytes);
  return bytes;
}

absl::Status AddCall(llvm::IRBuilder<>& at, const Callee& callee, llvm::Value* arguments) {
  llvm::Function* caller = at.GetInsertBlock()->getModule()->getFunction(callee.caller);
  if (caller == nullptr || caller->isDeclaration() || caller->arg_size() != 2) {
    return absl::InternalError("the compiled code has no way to call " + callee.name);
  }
  at.CreateCall(caller, {arguments, AddBytes(at, callee.result_size)});
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Context> BuildContext(const UnitCode& unit, const Loaded& loaded) {
  const InputModel& model = unit.model;
  llvm::IRBuilder<> at(loaded.module->getContext());
  Context context;
  context.init = Begin(at, *loaded.module, "sc_luncov_init");
  if (unit.has_init()) {
    const absl::Status called =
        AddCall(at, unit.init, llvm::ConstantPointerNull::get(at.getPtrTy()));
    if (!called.ok()) return called;
  }
  at.CreateRetVoid();

  context.run = Begin(at, *loaded.module, "sc_luncov_run");
  Statements statements(model, &at);
  llvm::Value* arguments =
      at.CreateAlloca(llvm::ArrayType::get(at.getPtrTy(), model.parameters.size() + 1));
  for (uint32_t i = 0; i < model.parameters.size(); ++i) {
    const uint32_t type = model.parameters[i].type;
    llvm::Value* argument = AddBytes(at, model.types[type].size);
    at.CreateStore(argument, at.CreateConstGEP1_64(at.getPtrTy(), arguments, i));
    statements.Add(type, argument);
  }
  for (uint32_t i = 0; i < model.globals.size(); ++i) {
    const Global& global = model.globals[i];
    // An initializer, which a test may keep, need not fit what was stated.
    if (global.is_input && !global.may_keep && loaded.globals[i] != nullptr) {
      statements.Add(global.type, loaded.globals[i]);
    }
  }
  at.CreateCall(context.init);
  if (const absl::Status called = AddCall(at, unit.entry, arguments); !called.ok()) return called;
  at.CreateRetVoid();
  return context;
}

}  // namespace seacoral::luncov
