#ifndef SEACORAL_PLUGINS_SYMEX_CODE_EMITTER_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_EMITTER_H_

#include <optional>
#include <vector>

#include "code/decoder.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::symex {

// Appends instructions for one function.
class Emitter {
 public:
  Emitter(ModuleDecoder* module, uint32_t function) : module_(*module), function_(function) {}

  void set_place(uint32_t place) { place_ = place; }
  uint32_t registers() const { return widths_.size(); }
  Pc next() const { return module_.code().instructions.size(); }
  Instruction& last() { return module_.code().instructions.back(); }

  unsigned WidthOf(Operand operand) const {
    return operand < 0 ? module_.code().constants[~operand].width : widths_[operand];
  }

  Operand NewRegister(unsigned width) {
    widths_.push_back(width);
    return static_cast<Operand>(widths_.size() - 1);
  }

  // Gives the instruction a register for each of its widths, and returns these.
  std::vector<Operand> Emit(Instruction instruction) {
    std::vector<Operand> results;
    results.reserve(instruction.widths.size());
    for (const uint8_t width : instruction.widths) results.push_back(NewRegister(width));
    instruction.result = results.empty() ? -1 : results[0];
    instruction.function = function_;
    instruction.place = place_;
    module_.code().instructions.push_back(std::move(instruction));
    return results;
  }

  Operand Emit(Instruction::Kind kind, Op op, std::vector<Operand> operands, unsigned width) {
    return Emit({.kind = kind,
                 .op = op,
                 .widths = {static_cast<uint8_t>(width)},
                 .operands = std::move(operands)})[0];
  }

  Operand Like(Operand model, Bits bits) {
    const unsigned width = WidthOf(model);
    return module_.Number(width < 128 ? bits & ((Bits(1) << static_cast<int>(width)) - 1) : bits,
                          width);
  }
  Operand Binary(Op op, Operand a, Operand b) {
    return Emit(Instruction::Kind::kBinary, op, {a, b}, WidthOf(a));
  }
  Operand Test(Op op, Operand a, Operand b) {
    return Emit(Instruction::Kind::kBinary, op, {a, b}, 1);
  }
  Operand Compare(Op op, Operand a, Operand b) {
    return Emit(Instruction::Kind::kCompare, op, {a, b}, 1);
  }
  Operand Unary(Op op, Operand a) {
    return Emit(Instruction::Kind::kUnary, op, {a}, op == Op::kFIsNan ? 1 : WidthOf(a));
  }
  Operand Not(Operand a) { return Unary(Op::kNot, a); }
  Operand Convert(Op op, Operand a, unsigned width) {
    return Emit(Instruction::Kind::kConvert, op, {a}, width);
  }
  Operand Resize(Operand a, unsigned width, Op extension = Op::kZExt) {
    return width == WidthOf(a) ? a
                               : Convert(width < WidthOf(a) ? Op::kExtract : extension, a, width);
  }
  Operand ResizePointer(Operand a, unsigned width) {
    return width == WidthOf(a) ? a
                               : Emit(Instruction::Kind::kResizePointer, Op::kConstant, {a}, width);
  }
  Operand Select(Operand condition, Operand a, Operand b) {
    return Emit(Instruction::Kind::kSelect, Op::kIte, {condition, a, b}, WidthOf(a));
  }
  Operand FloatBits(Operand a) {
    return Emit(Instruction::Kind::kFloatBits, Op::kConstant, {a}, WidthOf(a));
  }
  Operand SignBit(Operand model) {
    return Like(model, Bits(1) << static_cast<int>(WidthOf(model) - 1));
  }

 private:
  ModuleDecoder& module_;
  const uint32_t function_;
  uint32_t place_ = 0;
  std::vector<uint8_t> widths_;
};

// These spell out operations in terms of those that the solver has. Floats are float or double.

Operand EmitComparison(llvm::CmpInst::Predicate predicate, Operand a, Operand b, Emitter* emit);

// The name of the function on doubles that the intrinsic stands for, if it stands for any.
std::string LibmNameOf(llvm::Intrinsic::ID id);

// Nothing if it is not a pure intrinsic that is modelled. `last` is its last argument's value, if
// that is a constant.
std::optional<std::vector<Operand>> EmitIntrinsic(llvm::Intrinsic::ID id,
                                                  const std::vector<Operand>& arguments,
                                                  uint64_t last, Emitter* emit);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_CODE_EMITTER_H_
