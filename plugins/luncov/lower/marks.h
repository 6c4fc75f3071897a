#ifndef SEACORAL_PLUGINS_LUNCOV_LOWER_MARKS_H_
#define SEACORAL_PLUGINS_LUNCOV_LOWER_MARKS_H_

#include <cstdint>

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace seacoral::luncov {

// Calls that stand in the code for what Frama-C is to be told.
enum class Mark : uint8_t {
  kNone,
  kAny,     // Yields any value of its type, and another each time.
  kHit,     // (label, condition): the label is met if the condition holds.
  kAssume,  // (condition): the user's sc_assume, which discards a run, and its labels with it.
  kOnlyIf,  // (condition): without it the run goes no further, but keeps the labels it has met.
  kMayEnd,  // (condition): if it holds, the next instruction may end the run.
};

Mark MarkOf(const llvm::Value& value);

llvm::Value* AddAny(llvm::IRBuilder<>& at, llvm::Type* type);
void AddHit(llvm::IRBuilder<>& at, uint32_t label, llvm::Value* condition);
void AddMark(llvm::IRBuilder<>& at, Mark mark, llvm::Value* condition);

uint32_t LabelOf(const llvm::CallBase& hit);
llvm::Value* ConditionOf(const llvm::CallBase& mark);
std::vector<llvm::CallBase*> MarksIn(llvm::Function& function, Mark mark);

// Erases the instruction, and gives its users any value.
void Forget(llvm::Instruction& instruction);

// Gives the variable any content, in a way that does not keep SROA from splitting it.
void FillWithAnything(llvm::IRBuilder<>& at, llvm::AllocaInst& variable);
void FillWithAnything(llvm::IRBuilder<>& at, llvm::Value* address, llvm::Value* size);
bool IsSourceOfAnything(const llvm::Value& object);

// A copy of the list, for loops that change the function.
std::vector<llvm::Instruction*> InstructionsOf(llvm::Function& function);

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_LOWER_MARKS_H_
