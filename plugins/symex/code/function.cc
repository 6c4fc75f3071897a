#include <algorithm>

#include "code/emitter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "seacoral/kit/ir/loose_floats.h"

namespace seacoral::symex {
namespace {

using Kind = Instruction::Kind;
using llvm::dyn_cast;
using llvm::isa;
using Operands = std::vector<Operand>;
using Results = std::optional<Operands>;  // Nothing for what is not modelled.

// Gives each undefined operand the mark that we read as "unset".
void MarkUndefinedOperands(llvm::Function& function) {
  std::vector<llvm::Use*> undefined;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    for (llvm::Use& operand : instruction.operands()) {
      if (isa<llvm::UndefValue>(operand)) undefined.push_back(&operand);
    }
  }
  for (llvm::Use* operand : undefined) {
    auto* user = llvm::cast<llvm::Instruction>(operand->getUser());
    if (const auto* join = dyn_cast<llvm::PHINode>(user))
      user = join->getIncomingBlock(*operand)->getTerminator();
    operand->set(new llvm::FreezeInst(operand->get(), "", user->getIterator()));
  }
}

// Puts locals in registers. Left alone, the pass would give one that is read before it is set
// whatever value suits it, so each starts with a mark that we read as "unset".
void PromoteLocals(llvm::Function& function, llvm::DominatorTree& dominators) {
  // After a longjmp, a local has the value last stored in its memory.
  if (function.callsFunctionThatReturnsTwice()) return;
  std::vector<llvm::AllocaInst*> locals;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* local = dyn_cast<llvm::AllocaInst>(&instruction);
    if (local != nullptr && local->getAllocatedType()->isSingleValueType() &&
        llvm::isAllocaPromotable(local)) {
      locals.push_back(local);
    }
  }
  for (llvm::AllocaInst* local : locals) {
    const llvm::BasicBlock::iterator next = std::next(local->getIterator());
    auto* mark = new llvm::FreezeInst(llvm::PoisonValue::get(local->getAllocatedType()), "", next);
    new llvm::StoreInst(mark, local, next);
  }
  if (!locals.empty()) llvm::PromoteMemToReg(locals, dominators);
  for (llvm::Instruction& mark : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (isa<llvm::FreezeInst>(mark) && mark.use_empty()) mark.eraseFromParent();
  }
}

// Whether the block is where a failed UBSan check goes.
bool IsTrap(const llvm::BasicBlock& block) {
  const auto* call = dyn_cast<llvm::IntrinsicInst>(&block.front());
  return call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::ubsantrap;
}

bool IsTrapOfBounds(const llvm::BasicBlock& trap) {
  constexpr uint64_t kOutOfBounds = 18;  // In Clang's list of UBSan's handlers.
  return llvm::cast<llvm::ConstantInt>(trap.front().getOperand(0))->equalsInt(kOutOfBounds);
}

// The solver has neither vectors nor floats other than these two.
bool IsComputable(const llvm::Type& type) {
  return !type.isVectorTy() && (!type.isFloatingPointTy() || type.isFloatTy() || type.isDoubleTy());
}

bool IsComputable(const llvm::Instruction& instruction) {
  return IsComputable(*instruction.getType()) &&
         std::ranges::all_of(instruction.operands(),
                             [](const llvm::Use& use) { return IsComputable(*use->getType()); });
}

bool IsLocal(const llvm::Value& address) {
  return isa<llvm::AllocaInst>(address.stripInBoundsOffsets());
}

// Whether it makes sense only of two pointers into one object: it orders or subtracts them, or
// compares one with a part of something.
bool RelatesPointers(const llvm::Instruction& instruction) {
  const auto* comparison = dyn_cast<llvm::ICmpInst>(&instruction);
  if (comparison == nullptr && instruction.getOpcode() != llvm::Instruction::Sub) return false;
  const auto is_address = [](const llvm::Use& use) {
    return !isa<llvm::Constant>(use) &&
           (use->getType()->isPointerTy() || isa<llvm::PtrToIntInst>(use));
  };
  const auto is_part = [](const llvm::Use& use) { return isa<llvm::GetElementPtrInst>(use); };
  return std::ranges::all_of(instruction.operands(), is_address) &&
         (comparison == nullptr || !comparison->isEquality() ||
          std::ranges::any_of(instruction.operands(), is_part));
}

std::optional<Op> OpOf(unsigned opcode) {
  using I = llvm::Instruction;
  static constexpr std::pair<unsigned, Op> kOps[] = {
      {I::Add, Op::kAdd},      {I::Sub, Op::kSub},     {I::Mul, Op::kMul},
      {I::UDiv, Op::kUDiv},    {I::SDiv, Op::kSDiv},   {I::URem, Op::kURem},
      {I::SRem, Op::kSRem},    {I::Shl, Op::kShl},     {I::LShr, Op::kLShr},
      {I::AShr, Op::kAShr},    {I::And, Op::kAnd},     {I::Or, Op::kOr},
      {I::Xor, Op::kXor},      {I::FAdd, Op::kFAdd},   {I::FSub, Op::kFSub},
      {I::FMul, Op::kFMul},    {I::FDiv, Op::kFDiv},   {I::Trunc, Op::kExtract},
      {I::ZExt, Op::kZExt},    {I::SExt, Op::kSExt},   {I::FPExt, Op::kFToF},
      {I::FPTrunc, Op::kFToF}, {I::FPToSI, Op::kFToS}, {I::FPToUI, Op::kFToU},
      {I::SIToFP, Op::kSToF},  {I::UIToFP, Op::kUToF}};
  const auto* found = std::ranges::find(kOps, opcode, &std::pair<unsigned, Op>::first);
  if (found == std::end(kOps)) return std::nullopt;
  return found->second;
}

std::string Describe(const llvm::Instruction& instruction) {
  const auto* call = dyn_cast<llvm::CallBase>(&instruction);
  if (call != nullptr && call->isInlineAsm()) return "inline assembly";
  if (!IsComputable(instruction)) return "arithmetic on long double or vectors";
  for (const llvm::Value* operand : instruction.operand_values()) {
    const auto* symbol = dyn_cast<llvm::GlobalValue>(operand);
    if (symbol != nullptr && symbol->isWeakForLinker())
      return "the weak symbol `" + symbol->getName().split('.').first.str() + "'";
  }
  if (call != nullptr) return "the builtin `" + call->getCalledOperand()->getName().str() + "'";
  return std::string("the operation `") + instruction.getOpcodeName() + "'";
}

class FunctionDecoder {
 public:
  FunctionDecoder(llvm::Function& function, uint32_t index, ModuleDecoder* module)
      : function_(function),
        index_(index),
        module_(*module),
        emit_(module, index),
        dominators_(function) {}

  void Run() {
    MarkUndefinedOperands(function_);
    PromoteLocals(function_, dominators_);
    loops_.analyze(dominators_);
    const Pc begin = emit_.next();
    for (const llvm::Argument& argument : function_.args())
      values_[&argument] = NewRegisters(argument);
    std::vector<uint8_t> parameters(emit_.registers());
    for (size_t i = 0; i < parameters.size(); ++i)
      parameters[i] = emit_.WidthOf(static_cast<Operand>(i));
    for (const llvm::BasicBlock* block :
         llvm::ReversePostOrderTraversal<llvm::Function*>(&function_)) {
      starts_[block] = emit_.next();
      for (const llvm::Instruction& instruction : *block) Decode(instruction);
    }
    for (const Pending& edge : edges_) Connect(edge);
    Function& decoded = module_.code().functions[index_];
    decoded.begin = begin;
    decoded.end = emit_.next();
    decoded.registers = emit_.registers();
    decoded.parameters = std::move(parameters);
  }

 private:
  struct Pending {
    Pc from;
    size_t index;
    const llvm::BasicBlock* source;
    const llvm::BasicBlock* target;
  };

  std::optional<std::vector<uint8_t>> WidthsOf(llvm::Type* type) const {
    const std::optional<std::vector<Part>> parts = module_.PartsOf(type);
    if (!parts.has_value()) return std::nullopt;
    std::vector<uint8_t> widths;
    for (const Part& part : *parts) widths.push_back(part.width);
    return widths;
  }

  Results NewRegisters(const llvm::Value& value) {
    const auto widths = WidthsOf(value.getType());
    if (!widths.has_value()) return std::nullopt;
    Operands registers;
    for (const uint8_t width : *widths) registers.push_back(emit_.NewRegister(width));
    return registers;
  }

  Results Of(const llvm::Value& value) {
    if (const auto* constant = dyn_cast<llvm::Constant>(&value))
      return module_.OperandsOf(*constant);
    const auto known = values_.find(&value);
    return known != values_.end() ? known->second : std::nullopt;
  }

  // All of the instruction's data operands, one after another.
  Results OperandsOf(const llvm::Instruction& instruction) {
    const auto* call = dyn_cast<llvm::CallBase>(&instruction);
    llvm::SmallVector<const llvm::Value*> used;
    // From LLVM 22 on, the values of a switch's cases are not among its operands.
    if (const auto* choice = dyn_cast<llvm::SwitchInst>(&instruction)) {
      used.push_back(choice->getCondition());
      for (const auto& option : choice->cases()) used.push_back(option.getCaseValue());
    } else {
      llvm::append_range(used, call != nullptr ? call->args() : instruction.operands());
    }
    Operands all;
    for (const llvm::Value* value : used) {
      if (isa<llvm::BasicBlock>(value)) continue;
      const Results operands = Of(*value);
      if (!operands.has_value()) return std::nullopt;
      all.insert(all.end(), operands->begin(), operands->end());
    }
    return all;
  }

  void AddEdge(const llvm::BasicBlock* source, const llvm::BasicBlock* target) {
    edges_.push_back({emit_.next() - 1, emit_.last().edges.size(), source, target});
    emit_.last().edges.emplace_back();
  }

  void Connect(const Pending& pending) {
    Edge edge = {.target = starts_[pending.target]};
    bool is_modelled = true;
    for (const llvm::PHINode& phi : pending.target->phis()) {
      const Results to = Of(phi);
      const Results from = Of(*phi.getIncomingValueForBlock(pending.source));
      is_modelled &= to.has_value() && from.has_value();
      for (size_t i = 0; to && from && i < to->size(); ++i)
        edge.moves.emplace_back((*to)[i], (*from)[i]);
    }
    Instruction& instruction = module_.code().instructions[pending.from];
    instruction.edges[pending.index] = std::move(edge);
    if (is_modelled) return;
    instruction.kind = Kind::kUnmodelled;
    instruction.text = "a value of this type";
  }

  void Decode(const llvm::Instruction& instruction) {
    if (isa<llvm::DbgInfoIntrinsic>(instruction)) return;
    if (const uint32_t place = module_.PlaceOf(instruction)) emit_.set_place(place);
    if (isa<llvm::PHINode>(instruction)) {
      values_[&instruction] = NewRegisters(instruction);
      return;
    }
    const auto widths = WidthsOf(instruction.getType());
    if (isa<llvm::FreezeInst>(instruction) && isa<llvm::UndefValue>(instruction.getOperand(0))) {
      values_[&instruction] =
          widths.has_value() ? emit_.Emit({.kind = Kind::kUnset, .widths = *widths}) : Results();
      return;
    }
    module_.code().has_volatile_accesses |= instruction.isVolatile();
    // Tests still get IEEE's result, which is the likely one.
    if (plugin::IsLooseFloatOperation(instruction)) {
      emit_.Emit({.kind = Kind::kUnmodelled,
                  .text = "floating point that a flag such as -ffast-math makes inexact"});
    }
    Results results;
    if (const auto* call = dyn_cast<llvm::CallInst>(&instruction)) results = LabelCall(*call);
    if (!results.has_value() && widths.has_value()) {
      if (const Results operands = OperandsOf(instruction))
        results = Translate(instruction, *operands, *widths);
    }
    if (!results.has_value()) {
      module_.NoteUnmodelled(instruction);
      results = emit_.Emit({.kind = Kind::kUnmodelled,
                            .widths = widths.value_or(std::vector<uint8_t>()),
                            .text = Describe(instruction)});
      if (instruction.isTerminator()) {
        for (const llvm::BasicBlock* next : llvm::successors(&instruction))
          AddEdge(instruction.getParent(), next);
        if (emit_.last().edges.empty()) emit_.Emit({.kind = Kind::kUnreachable});
      }
    }
    values_[&instruction] = widths.has_value() ? results : std::nullopt;
    if (RelatesPointers(instruction) && instruction.getDebugLoc())
      emit_.last().relates_pointers = true;
  }

  Results LabelCall(const llvm::CallInst& call) {
    const llvm::StringRef name = call.getCalledOperand()->getName();
    if (name != "sc_symex_if" && name != "sc_symex_when") return std::nullopt;
    const bool is_pair = name == "sc_symex_if";
    const Results known = Of(*call.getArgOperand(1));
    const Operands holds =
        known ? *known
              : emit_.Emit({.kind = Kind::kUnmodelled, .widths = {1}, .text = "this constant"});
    const llvm::Value& site = *call.getArgOperand(0);
    emit_.Emit({.kind = Kind::kLabel,
                .operands = holds,
                .numbers = {module_.LabelAt(site, 0), is_pair ? module_.LabelAt(site, 1) : 0}});
    return is_pair ? holds : Operands();
  }

  Results Translate(const llvm::Instruction& instruction, const Operands& operands,
                    const std::vector<uint8_t>& widths) {
    if (instruction.isTerminator()) return Terminator(instruction, operands);
    if (const auto* call = dyn_cast<llvm::CallInst>(&instruction))
      return Call(*call, operands, widths);
    if (const auto* address = dyn_cast<llvm::GetElementPtrInst>(&instruction))
      return Address(*address, operands);
    if (isa<llvm::LoadInst, llvm::StoreInst>(instruction)) return Access(instruction, operands);
    if (const auto* local = dyn_cast<llvm::AllocaInst>(&instruction)) {
      const Operand each = module_.Number(
          module_.layout().getTypeAllocSize(local->getAllocatedType()).getFixedValue(), 64);
      const Operand size = emit_.Binary(Op::kMul, emit_.Resize(operands[0], 64), each);
      return Operands{emit_.Emit(Kind::kAlloca, Op::kConstant, {size}, 64)};
    }
    if (const auto* part = dyn_cast<llvm::ExtractValueInst>(&instruction)) {
      // Clang takes apart only flat pairs.
      if (part->getAggregateOperand()->getType()->getNumContainedTypes() != operands.size() ||
          part->getNumIndices() != 1) {
        return std::nullopt;
      }
      return Operands{operands[part->getIndices()[0]]};
    }
    if (isa<llvm::FreezeInst>(instruction)) return operands;
    if (isa<llvm::FenceInst>(instruction)) return Operands();
    const std::optional<Operand> result =
        widths.size() == 1 ? Arithmetic(instruction, operands, widths[0]) : std::nullopt;
    return result.has_value() ? Results(Operands{*result}) : std::nullopt;
  }

  std::optional<Operand> Arithmetic(const llvm::Instruction& instruction, const Operands& operands,
                                    unsigned width) {
    if (isa<llvm::BitCastInst>(instruction)) {
      return instruction.getOperand(0)->getType()->isFloatingPointTy()
                 ? emit_.FloatBits(operands[0])
                 : operands[0];
    }
    if (isa<llvm::PtrToIntInst>(instruction))
      return emit_.Resize(emit_.ResizePointer(operands[0], module_.pointer_bits()), width);
    if (isa<llvm::IntToPtrInst>(instruction))
      return emit_.ResizePointer(emit_.Resize(operands[0], module_.pointer_bits()), width);
    if (!IsComputable(instruction)) return std::nullopt;
    if (isa<llvm::SelectInst>(instruction))
      return emit_.Select(operands[0], operands[1], operands[2]);
    if (isa<llvm::UnaryOperator>(instruction))
      return emit_.Binary(Op::kXor, operands[0], emit_.SignBit(operands[0]));
    if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction)) {
      const Pc first = emit_.next();
      const Operand result =
          EmitComparison(comparison->getPredicate(), operands[0], operands[1], &emit_);
      module_.code().instructions[first].is_pointer =
          comparison->getOperand(0)->getType()->isPointerTy();
      return result;
    }
    const std::optional<Op> op = OpOf(instruction.getOpcode());
    if (!op.has_value()) return std::nullopt;
    if (instruction.isCast()) return emit_.Convert(*op, operands[0], width);
    // If the user ignores invalid shifts, they do what the processor does.
    const bool wraps = instruction.isShift() && (width == 32 || width == 64) &&
                       !isa<llvm::Constant>(instruction.getOperand(1));
    return emit_.Binary(
        *op, operands[0],
        wraps ? emit_.Binary(Op::kAnd, operands[1], emit_.Like(operands[1], width - 1))
              : operands[1]);
  }

  Results Access(const llvm::Instruction& instruction, const Operands& operands) {
    const bool is_load = isa<llvm::LoadInst>(instruction);
    const auto parts =
        module_.PartsOf(is_load ? instruction.getType() : instruction.getOperand(0)->getType());
    if (!parts.has_value()) return std::nullopt;
    Operands results;
    for (size_t i = 0; i < parts->size(); ++i) {
      const Part& part = (*parts)[i];
      const auto offset = static_cast<int64_t>(part.offset);
      const unsigned width = part.type->isPointerTy() ? module_.pointer_bits() : part.width;
      if (!is_load) {
        const Operand value = emit_.ResizePointer(operands[i], width);
        emit_.Emit({.kind = Kind::kStore,
                    .is_volatile = instruction.isVolatile(),
                    .is_local = IsLocal(*instruction.getOperand(1)),
                    .stores_byte = part.width == 8,
                    .number = offset,
                    .operands = {operands.back(), value}});
        continue;
      }
      // Another thread may change what is atomic, much as a device may what is volatile.
      const Operand value =
          emit_.Emit({.kind = Kind::kLoad,
                      .is_pointer = part.type->isPointerTy(),
                      .is_integer = part.type->isIntegerTy(),
                      .is_volatile = instruction.isVolatile() || instruction.isAtomic(),
                      .number = offset,
                      .widths = {static_cast<uint8_t>(width)},
                      .operands = operands})[0];
      results.push_back(emit_.ResizePointer(value, part.width));
    }
    return results;
  }

  Results Address(const llvm::GetElementPtrInst& address, const Operands& operands) {
    if (address.getType()->isVectorTy()) return std::nullopt;
    Instruction decoded = {.kind = Kind::kAddress, .widths = {64}, .operands = {operands[0]}};
    size_t position = 1;
    for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address);
         ++step, ++position) {
      const auto* constant = dyn_cast<llvm::ConstantInt>(step.getOperand());
      if (llvm::StructType* record = step.getStructTypeOrNull()) {
        decoded.is_member = true;
        decoded.number += static_cast<int64_t>(module_.layout()
                                                   .getStructLayout(record)
                                                   ->getElementOffset(constant->getZExtValue())
                                                   .getFixedValue());
        continue;
      }
      const uint64_t stride = step.getSequentialElementStride(module_.layout()).getFixedValue();
      if (constant != nullptr) {
        decoded.number = static_cast<int64_t>(decoded.number + (constant->getSExtValue() * stride));
      } else {
        decoded.operands.push_back(emit_.Resize(operands[position], 64, Op::kSExt));
        decoded.numbers.push_back(static_cast<int64_t>(stride));
      }
    }
    return emit_.Emit(std::move(decoded));
  }

  Results Intrinsic(const llvm::IntrinsicInst& call, const Operands& arguments,
                    const std::vector<uint8_t>& widths) {
    const auto builtin = [&](const std::string& name, size_t count) {
      Operands operands = {module_.Builtin(name)};
      operands.insert(operands.end(), arguments.begin(),
                      arguments.begin() + static_cast<ptrdiff_t>(count));
      const bool is_local = count > 0 && IsLocal(*call.getArgOperand(0));
      return emit_.Emit(
          {.kind = Kind::kCall, .is_local = is_local, .widths = widths, .operands = operands});
    };
    const auto scope = [&](const std::string& name) {
      return emit_.Emit(
          {.kind = Kind::kCall, .operands = {module_.Builtin(name), arguments.back()}});
    };
    if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&call);
        copy != nullptr && copy->isVolatile()) {
      emit_.Emit({.kind = Kind::kUnmodelled, .text = "a copy of a volatile struct"});
    }
    switch (call.getIntrinsicID()) {
      case llvm::Intrinsic::memcpy:
        return builtin("memcpy", 3);
      case llvm::Intrinsic::memmove:
        return builtin("memmove", 3);
      case llvm::Intrinsic::memset:
        return builtin("memset", 3);
      case llvm::Intrinsic::vastart:
        return builtin("va_start", 1);
      case llvm::Intrinsic::vacopy:
        return builtin("va_copy", 2);
      case llvm::Intrinsic::trap:
      case llvm::Intrinsic::ubsantrap:
        return builtin("abort", 0);
      case llvm::Intrinsic::stacksave:
        return Operands{module_.Number(0, 64)};
      case llvm::Intrinsic::stackrestore:
      case llvm::Intrinsic::vaend:
      case llvm::Intrinsic::prefetch:
      case llvm::Intrinsic::assume:
        return Operands();
      case llvm::Intrinsic::lifetime_start:
        return scope("sc_symex_enter_scope");
      case llvm::Intrinsic::lifetime_end:
        return scope("sc_symex_leave_scope");
      default:
        break;
    }
    const auto* last = arguments.empty()
                           ? nullptr
                           : dyn_cast<llvm::ConstantInt>(call.getArgOperand(call.arg_size() - 1));
    Results inlined = EmitIntrinsic(call.getIntrinsicID(), arguments,
                                    last != nullptr ? last->getLimitedValue() : 0, &emit_);
    if (inlined || arguments.empty() || !call.getArgOperand(0)->getType()->isFloatingPointTy())
      return inlined;
    const std::string name =
        LibmNameOf(call.getIntrinsicID()) + (emit_.WidthOf(arguments[0]) == 32 ? "f" : "");
    return module_.is_modelled(name) ? builtin(name, arguments.size()) : Results();
  }

  Results Call(const llvm::CallInst& call, const Operands& arguments,
               const std::vector<uint8_t>& widths) {
    if (const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&call)) {
      return IsComputable(call) ? Intrinsic(*intrinsic, arguments, widths) : std::nullopt;
    }
    const Results callee = call.isInlineAsm() ? std::nullopt : Of(*call.getCalledOperand());
    if (!callee.has_value()) return std::nullopt;
    module_.NoteCall(dyn_cast<llvm::Function>(call.getCalledOperand()));
    Instruction decoded = {.kind = Kind::kCall, .widths = widths, .operands = *callee};
    decoded.operands.insert(decoded.operands.end(), arguments.begin(), arguments.end());
    for (unsigned i = 0; i < call.arg_size(); ++i) {
      const bool is_unnamed = i >= call.getFunctionType()->getNumParams();
      // An unnamed argument goes to memory.
      if (is_unnamed && call.arg_size() == arguments.size() && !call.isByValArgument(i) &&
          call.getArgOperand(i)->getType()->isPointerTy()) {
        decoded.operands[i + 1] = emit_.ResizePointer(arguments[i], module_.pointer_bits());
      }
      if (!call.isByValArgument(i)) continue;
      if (call.arg_size() != arguments.size() ||
          (is_unnamed && call.getParamAlign(i).valueOrOne() > 8))
        return std::nullopt;
      decoded.numbers.resize(arguments.size());
      decoded.numbers[i] = static_cast<int64_t>(
          module_.layout().getTypeAllocSize(call.getParamByValType(i)).getFixedValue());
    }
    return emit_.Emit(std::move(decoded));
  }

  Results Terminator(const llvm::Instruction& instruction, const Operands& operands) {
    const llvm::BasicBlock* block = instruction.getParent();
    if (isa<llvm::ReturnInst>(instruction))
      return emit_.Emit({.kind = Kind::kReturn, .operands = operands});
    if (isa<llvm::UnreachableInst>(instruction)) return emit_.Emit({.kind = Kind::kUnreachable});
    if (!isa<llvm::BranchInst, llvm::SwitchInst>(instruction)) return std::nullopt;
    const bool is_branch = isa<llvm::BranchInst>(instruction);
    for (unsigned side = 0; is_branch && !operands.empty() && side < 2; ++side) {
      if (!IsTrap(*instruction.getSuccessor(1 - side))) continue;
      emit_.Emit({.kind = Kind::kCheck,
                  .is_of_bounds = IsTrapOfBounds(*instruction.getSuccessor(1 - side)),
                  .operands = {side == 0 ? operands[0] : emit_.Not(operands[0])}});
      emit_.Emit({.kind = Kind::kJump});
      AddEdge(block, instruction.getSuccessor(side));
      return Operands();
    }
    const llvm::Loop* loop = loops_.getLoopFor(block);
    const Kind kind = operands.empty() ? Kind::kJump : Kind::kBranch;
    emit_.Emit({.kind = is_branch ? kind : Kind::kSwitch,
                .exits_loop = loop != nullptr && loop->isLoopExiting(block),
                .operands = operands});
    for (const llvm::BasicBlock* next : llvm::successors(&instruction)) AddEdge(block, next);
    return Operands();
  }

  llvm::Function& function_;
  const uint32_t index_;
  ModuleDecoder& module_;
  Emitter emit_;
  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  llvm::DenseMap<const llvm::Value*, Results> values_;
  llvm::DenseMap<const llvm::BasicBlock*, Pc> starts_;
  std::vector<Pending> edges_;
};

}  // namespace

void DecodeFunction(llvm::Function& function, uint32_t index, ModuleDecoder* module) {
  FunctionDecoder(function, index, module).Run();
}

}  // namespace seacoral::symex
