#include "expressions.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "tables.h"

namespace seacoral::luncov {
namespace {

using absl::StrCat;
using absl::Substitute;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

std::string Literal(const llvm::APInt& value, bool is_signed) {
  const unsigned width = value.getBitWidth();
  const char* size = width == 64 ? "L" : "";
  if (!is_signed || width == 1) return StrCat(value.getZExtValue(), width >= 32 ? "U" : "", size);
  if (value.isMinSignedValue()) return StrCat("(", value.getSExtValue() + 1, size, " - 1)");
  return StrCat("(", value.getSExtValue(), size, ")");
}

const char* OperatorOf(const Instruction& operation) {
  switch (operation.getOpcode()) {
    case Instruction::Add:
    case Instruction::FAdd:
      return "+";
    case Instruction::Sub:
    case Instruction::FSub:
      return "-";
    case Instruction::Mul:
    case Instruction::FMul:
      return "*";
    case Instruction::SRem:
    case Instruction::URem:
      return "%";
    case Instruction::And:
      return "&";
    case Instruction::Or:
      return "|";
    case Instruction::Xor:
      return "^";
    default:
      return "/";
  }
}

// With $0 and $1 for the operands; null for those that C does not give rise to.
const char* PatternOf(llvm::CmpInst::Predicate predicate) {
  using llvm::CmpInst;
  if (CmpInst::isSigned(predicate)) predicate = llvm::ICmpInst::getUnsignedPredicate(predicate);
  switch (predicate) {
    case CmpInst::ICMP_EQ:
    case CmpInst::FCMP_OEQ:
      return "($0 == $1)";
    case CmpInst::ICMP_NE:
    case CmpInst::FCMP_UNE:
      return "($0 != $1)";
    case CmpInst::ICMP_ULT:
    case CmpInst::FCMP_OLT:
      return "($0 < $1)";
    case CmpInst::ICMP_ULE:
    case CmpInst::FCMP_OLE:
      return "($0 <= $1)";
    case CmpInst::ICMP_UGT:
    case CmpInst::FCMP_OGT:
      return "($0 > $1)";
    case CmpInst::ICMP_UGE:
    case CmpInst::FCMP_OGE:
      return "($0 >= $1)";
    default:
      return nullptr;
  }
}

bool IsTruth(const llvm::Value* value) { return value->getType()->isIntegerTy(1); }

// Whether its C has a part that is any value, and so must be evaluated once.
bool HasUnknownOperand(const Instruction& instruction) {
  return std::ranges::any_of(instruction.operand_values(), [](const llvm::Value* operand) {
    const auto* number = dyn_cast<llvm::ConstantFP>(operand);
    return isa<llvm::UndefValue>(operand) || (number != nullptr && !number->getValue().isFinite());
  });
}

}  // namespace

Expressions::Expressions(const llvm::Function& function, const std::string& prefix, Prover prover)
    : signs_(function),
      prefix_(prefix),
      prover_(prover),
      pointer_bits_(function.getDataLayout().getPointerSizeInBits()) {}

unsigned Expressions::WidthOf(const llvm::Type* type) const {
  return type->isPointerTy() ? pointer_bits_ : type->getScalarSizeInBits();
}

// A truth value is an int that holds 0 or 1.
std::string Expressions::TypeName(const llvm::Type* type, bool is_signed) const {
  if (type->isFloatingPointTy()) return StrCat("f", WidthOf(type));
  return type->isIntegerTy(1) ? "truth" : StrCat(is_signed ? "s" : "u", WidthOf(type));
}

bool Expressions::HasType(const llvm::Value* value) const {
  const llvm::Type* type = value->getType();
  if (type->isFloatTy() || type->isDoubleTy()) return prover_ == Prover::kEva;
  return type->isPointerTy() ||
         (type->isIntegerTy() && llvm::is_contained({1U, 8U, 16U, 32U, 64U}, WidthOf(type)));
}

std::string Expressions::TypeOf(const llvm::Value* value) const {
  return TypeName(value->getType(), signs_.IsSigned(value));
}

std::string Expressions::Any(const llvm::Value* value) const {
  const char* call = prover_ == Prover::kWp ? "()" : "";
  return IsTruth(value) ? StrCat("(any_s32", call, " != 0)") : StrCat("any_", TypeOf(value), call);
}

bool Expressions::IsComputable(const Instruction& instruction) const {
  if (IsLookUp(instruction)) return true;
  if (!std::ranges::all_of(instruction.operand_values(), [&](auto* v) { return HasType(v); })) {
    return false;
  }
  if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction)) {
    return PatternOf(comparison->getPredicate()) != nullptr &&
           !(IsTruth(comparison->getOperand(0)) && comparison->isSigned());
  }
  if (instruction.isBinaryOp()) {
    return IsTruth(&instruction) ? instruction.isBitwiseLogicOp()
                                 : instruction.getOpcode() != Instruction::FRem;
  }
  if (instruction.isCast()) return !isa<llvm::BitCastInst, llvm::AddrSpaceCastInst>(instruction);
  return isa<llvm::SelectInst, llvm::GetElementPtrInst, llvm::UnaryOperator>(instruction);
}

bool Expressions::HasVariable(const llvm::Value* value) const {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !IsComputable(*instruction) || HasUnknownOperand(*instruction)) {
    return true;
  }
  if (instruction->isBitwiseLogicOp() && IsTruth(value)) return !value->hasOneUse();
  return !isa<llvm::CmpInst, llvm::ZExtInst, llvm::SExtInst, llvm::FPExtInst>(instruction);
}

std::string Expressions::Variable(const llvm::Value* value) {
  return variables_.insert({value, StrCat("v", variables_.size())}).first->second;
}

std::string Expressions::As(const llvm::Value* value, bool is_signed) {
  if (const auto* number = dyn_cast<llvm::ConstantInt>(value)) {
    return Literal(number->getValue(), is_signed);
  }
  if (isa<llvm::ConstantPointerNull>(value)) return "0";
  if (const auto* number = dyn_cast<llvm::ConstantFP>(value)) {
    if (!number->getValue().isFinite()) return Any(value);
    return absl::StrFormat("(%a%s)", number->getValue().convertToDouble(),
                           value->getType()->isFloatTy() ? "f" : "");
  }
  std::string text;
  if (isa<llvm::UndefValue>(value)) {
    text = Any(value);
  } else {
    text = HasVariable(value) ? Variable(value) : Definition(*llvm::cast<Instruction>(value));
  }
  const std::string type = TypeName(value->getType(), is_signed);
  return type == TypeOf(value) ? text : StrCat("(", type, ")", text);
}

std::string Expressions::Definition(const Instruction& instruction) {
  if (!IsComputable(instruction)) return Any(&instruction);
  const std::string text = Compute(instruction);
  return IsTruth(&instruction) ? text : StrCat("(", TypeOf(&instruction), ")", text);
}

// The result is right once it is converted to the instruction's type.
std::string Expressions::Compute(const Instruction& instruction) {
  if (const auto* operation = dyn_cast<llvm::BinaryOperator>(&instruction)) {
    if (operation->isShift()) return Shift(*operation);
    return operation->isBitwiseLogicOp() ? Logic(*operation) : Arithmetic(*operation);
  }
  if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction))
    return Comparison(*comparison);
  if (const auto* conversion = dyn_cast<llvm::CastInst>(&instruction))
    return Conversion(*conversion);
  if (const auto* step = dyn_cast<llvm::GetElementPtrInst>(&instruction)) return Offset(*step);
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) return LookUp(*call);
  if (const auto* choice = dyn_cast<llvm::SelectInst>(&instruction)) {
    return Substitute("($0 ? $1 : $2)", Use(choice->getCondition()),
                      UseFor(choice->getTrueValue(), choice),
                      UseFor(choice->getFalseValue(), choice));
  }
  return StrCat("(-", Use(instruction.getOperand(0)), ")");
}

std::string Expressions::Arithmetic(const llvm::BinaryOperator& operation) {
  const bool is_signed = ReadsSigned(operation).value_or(false);
  std::string left = As(operation.getOperand(0), is_signed);
  // C would promote it to int, where a product may overflow.
  if (!is_signed && WidthOf(operation.getType()) < 32) left = "(u32)" + left;
  const auto* constant = dyn_cast<llvm::ConstantInt>(operation.getOperand(1));
  if (operation.getOpcode() == Instruction::Add && !is_signed && constant != nullptr &&
      constant->isNegative()) {
    return Substitute("($0 - $1)", left, Literal(-constant->getValue(), false));
  }
  return Substitute("($0 $1 $2)", left, OperatorOf(operation),
                    As(operation.getOperand(1), is_signed));
}

std::string Expressions::Logic(const llvm::BinaryOperator& operation) {
  const llvm::Value* left = operation.getOperand(0);
  const llvm::Value* right = operation.getOperand(1);
  const auto* constant = dyn_cast<llvm::ConstantInt>(right);
  const std::string symbol = OperatorOf(operation);
  if (IsTruth(&operation)) {
    if (symbol != "^") return Substitute("($0 $1$1 $2)", Use(left), symbol, Use(right));
    if (constant != nullptr && constant->isOne()) return StrCat("(!", Use(left), ")");
    return Substitute("($0 != $1)", Use(left), Use(right));
  }
  // Both provers know arithmetic better than bits.
  if (symbol == "&" && constant != nullptr && constant->getValue().isMask() &&
      !constant->isMinusOne()) {
    return Substitute("($0 % $1)", As(left, false), Literal(constant->getValue() + 1, false));
  }
  return Substitute("($0 $1 $2)", UseFor(left, &operation), symbol, UseFor(right, &operation));
}

std::string Expressions::Shift(const llvm::BinaryOperator& operation) {
  const unsigned width = WidthOf(operation.getType());
  const bool is_signed = operation.getOpcode() == Instruction::AShr;
  const bool is_left = operation.getOpcode() == Instruction::Shl;
  std::string value = As(operation.getOperand(0), is_signed);
  if (!is_signed && width < 32) value = "(u32)" + value;
  const auto* constant = dyn_cast<llvm::ConstantInt>(operation.getOperand(1));
  if (!is_signed && constant != nullptr && constant->getValue().ult(width)) {
    return Substitute("($0 $1 $2)", value, is_left ? "*" : "/",
                      Literal(llvm::APInt::getOneBitSet(width, constant->getZExtValue()), false));
  }
  const std::string count = As(operation.getOperand(1), false);
  return Substitute("($0 < $1 ? ($2)($3 $4 $0) : $5)", count, width, TypeOf(&operation), value,
                    is_left ? "<<" : ">>", Any(&operation));
}

std::string Expressions::Comparison(const llvm::CmpInst& comparison) {
  const llvm::Value* left = comparison.getOperand(0);
  const llvm::Value* right = comparison.getOperand(1);
  const bool is_signed =
      ReadsSigned(comparison).value_or(signs_.IsSigned(isa<llvm::Constant>(left) ? right : left));
  return Substitute(PatternOf(comparison.getPredicate()), As(left, is_signed),
                    As(right, is_signed));
}

std::string Expressions::Conversion(const llvm::CastInst& conversion) {
  const llvm::Value* value = conversion.getOperand(0);
  if (isa<llvm::FPToSIInst, llvm::FPToUIInst>(conversion)) {
    if (IsTruth(&conversion) || isa<llvm::Constant>(value)) return Any(&conversion);
    const bool is_signed = isa<llvm::FPToSIInst>(conversion);
    const double end =
        std::ldexp(1.0, static_cast<int>(WidthOf(conversion.getType())) - (is_signed ? 1 : 0));
    return Substitute("($0 >= $1 && $0 < $2 ? ($3)($4)$0 : $5)", Use(value),
                      absl::StrFormat("%a", is_signed ? -end : 0.0), absl::StrFormat("%a", end),
                      TypeOf(&conversion), TypeName(conversion.getType(), is_signed),
                      Any(&conversion));
  }
  if (IsTruth(&conversion)) return StrCat("(", As(value, false), " % 2 != 0)");
  const bool is_signed =
      ReadsSigned(conversion).value_or(isa<llvm::TruncInst>(conversion) && signs_.IsSigned(value));
  return IsTruth(value) && is_signed ? StrCat("(-", Use(value), ")") : As(value, is_signed);
}

std::string Expressions::Offset(const llvm::GetElementPtrInst& step) {
#if LLVM_VERSION_MAJOR >= 22
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> terms;
#else
  llvm::MapVector<llvm::Value*, llvm::APInt> terms;
#endif
  llvm::APInt constant(pointer_bits_, 0);
  if (!step.collectOffset(step.getDataLayout(), pointer_bits_, terms, constant)) return Any(&step);
  std::string text = StrCat("(", Use(step.getPointerOperand()),
                            constant.isNegative() ? " - " : " + ", Literal(constant.abs(), false));
  for (const auto& [index, scale] : terms) {
    if (IsTruth(index)) return Any(&step);
    absl::StrAppend(&text, " + (u", pointer_bits_, ")", As(index, true), " * ",
                    Literal(scale, false));
  }
  return text + ")";
}

std::string Expressions::LookUp(const llvm::CallBase& call) {
  const auto* table = llvm::cast<llvm::Constant>(call.getArgOperand(0));
  const bool is_signed = signs_.IsSigned(&call);
  const auto [entry, is_new] = table_names_.insert(
      {{table, is_signed ? 1 : 0}, StrCat(prefix_, "_table", table_names_.size())});
  if (is_new) {
    absl::StrAppend(&tables_, "const ", TypeOf(&call), " ", entry->second, "[] = {");
    for (unsigned i = 0; i < table->getType()->getArrayNumElements(); ++i) {
      absl::StrAppend(&tables_, As(table->getAggregateElement(i), is_signed), ", ");
    }
    tables_ += "};\n";
  }
  const std::string name = entry->second;
  return StrCat(name, "[", As(call.getArgOperand(1), true), "]");
}

}  // namespace seacoral::luncov
