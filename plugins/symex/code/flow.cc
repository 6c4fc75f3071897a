#include "code/flow.h"

#include <algorithm>
#include <set>
#include <string_view>

namespace seacoral::symex {
namespace {

using Kind = Instruction::Kind;

constexpr int kMostMergedBranches = 16;

bool IsConstantZero(const Code& code, Operand operand) {
  return operand < 0 && code.constants[~operand].bits == 0 && code.constants[~operand].object == 0;
}

bool SeesAliasing(const Code& code, const Instruction& instruction) {
  if (code.functions[instruction.function].is_glue && instruction.kind != Kind::kCompare)
    return false;
  if (instruction.kind == Kind::kStore) return !instruction.is_local;
  if (instruction.kind == Kind::kCompare && instruction.is_pointer) {
    return !IsConstantZero(code, instruction.operands[0]) &&
           !IsConstantZero(code, instruction.operands[1]);
  }
  const Function* callee = instruction.kind == Kind::kCall ? code.CalleeOf(instruction) : nullptr;
  static constexpr std::string_view kWriters[] = {"memcpy", "memmove", "memset", "free", "realloc"};
  return callee != nullptr && !instruction.is_local &&
         std::ranges::count(kWriters, callee->name) > 0;
}

}  // namespace

Flow::Flow(const Code& code) : code_(code), hot_result_(code.functions.size()) {
  for (uint32_t function = 0; function < code.functions.size(); ++function) {
    hot_.emplace_back(code.functions[function].registers);
    FindLongLived(function);
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (Pc pc = code.instructions.size(); pc-- > 0;) changed |= Spread(code.instructions[pc]);
  }
  for (const Instruction& instruction : code.instructions) {
    const Function* callee = instruction.kind == Kind::kCall ? code.CalleeOf(instruction) : nullptr;
    uses_errno_ |= callee != nullptr && callee->name == "__errno_location";
    if (!SeesAliasing(code, instruction)) continue;
    sees_aliasing_ = true;
    writes_bytes_ |= instruction.kind == Kind::kCall || instruction.stores_byte;
  }
}

void Flow::FindLongLived(uint32_t function) {
  const Function& own = code_.functions[function];
  std::vector<bool>& long_lived = long_lived_.emplace_back(own.registers);
  std::vector<Pc> defined_in(own.registers, own.end);
  Pc block = own.begin;
  const auto use = [&](Operand operand) {
    if (operand >= 0 && defined_in[operand] != block) long_lived[operand] = true;
  };
  for (Pc pc = own.begin; pc < own.end; ++pc) {
    const Instruction& instruction = code_.instructions[pc];
    std::ranges::for_each(instruction.operands, use);
    for (size_t i = 0; i < instruction.widths.size(); ++i)
      defined_in[instruction.result + i] = block;
    for (const Edge& edge : instruction.edges) {
      for (const auto& [to, from] : edge.moves) use(from);
    }
    if (instruction.ends_block()) block = pc + 1;
  }
}

bool Flow::Heat(const Instruction& instruction, Operand operand) {
  if (operand < 0 || hot_[instruction.function][operand]) return false;
  hot_[instruction.function][operand] = true;
  return true;
}

bool Flow::Spread(const Instruction& instruction) {
  const std::vector<bool>& hot = hot_[instruction.function];
  const bool result_is_hot = instruction.result >= 0 && hot[instruction.result];
  bool changed = false;
  for (const Edge& edge : instruction.edges) {
    for (const auto& [to, from] : edge.moves) changed |= hot[to] && Heat(instruction, from);
  }
  const Function* callee = instruction.kind == Kind::kCall ? code_.CalleeOf(instruction) : nullptr;
  if (callee != nullptr && callee->is_defined) {
    const size_t index = callee - code_.functions.data();
    changed |= result_is_hot && !hot_result_[index];
    if (result_is_hot) hot_result_[index] = true;
    for (size_t i = 0; i < callee->parameters.size() && i + 1 < instruction.operands.size(); ++i) {
      changed |= hot_[index][i] && Heat(instruction, instruction.operands[i + 1]);
    }
    return changed;
  }
  const bool heats = result_is_hot || instruction.exits_loop ||
                     instruction.kind == Kind::kAddress ||
                     (instruction.kind == Kind::kReturn && hot_result_[instruction.function]);
  for (const Operand operand : instruction.operands) changed |= heats && Heat(instruction, operand);
  return changed;
}

std::optional<Pc> Flow::JoinOf(Pc branch) const {
  std::set<Pc> frontier = {branch};
  int branches = 0;
  do {
    const Pc pc = frontier.extract(frontier.begin()).value();
    const Instruction& instruction = code_.instructions[pc];
    const Function* callee =
        instruction.kind == Kind::kCall ? code_.CalleeOf(instruction) : nullptr;
    const bool calls = instruction.kind == Kind::kCall &&
                       (callee == nullptr || callee->is_defined || callee->name.ends_with("jmp"));
    branches += instruction.edges.size() > 1 ? 1 : 0;
    if (calls || instruction.kind == Kind::kReturn || branches > kMostMergedBranches)
      return std::nullopt;
    for (const Edge& edge : instruction.edges) {
      if (edge.target <= pc) return std::nullopt;
      frontier.insert(edge.target);
    }
    if (instruction.edges.empty() && instruction.kind != Kind::kUnreachable)
      frontier.insert(pc + 1);
  } while (frontier.size() > 1);
  if (frontier.empty()) return std::nullopt;
  return *frontier.begin();
}

}  // namespace seacoral::symex
