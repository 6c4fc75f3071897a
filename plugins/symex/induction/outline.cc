#include "induction/outline.h"

#include <set>

namespace seacoral::symex::induction {
namespace {

bool IsDoubtful(const Code& code, const Instruction& instruction) {
  if (instruction.kind == Instruction::Kind::kUnmodelled) return true;
  const Function* callee =
      instruction.kind == Instruction::Kind::kCall ? code.CalleeOf(instruction) : nullptr;
  // These two calls mark code that has been replaced by a guess.
  return callee != nullptr && (callee->returns_twice || callee->name.starts_with("sc_own_stub_") ||
                               callee->name == "sc_symex_copies_volatile");
}

}  // namespace

std::optional<Outline> OutlineOf(const Code& code, const Function& function) {
  if (!function.is_of_program && !function.is_glue) return std::nullopt;
  std::map<Pc, std::vector<Pc>> sources;
  std::map<Pc, std::vector<Pc>> latches;
  for (Pc pc = function.begin, block = pc; pc < function.end; ++pc) {
    const Instruction& instruction = code.instructions[pc];
    if (IsDoubtful(code, instruction)) return std::nullopt;
    for (const Edge& edge : instruction.edges) {
      sources[edge.target].push_back(block);
      if (edge.target <= pc) latches[edge.target].push_back(block);
    }
    if (instruction.ends_block()) block = pc + 1;
  }
  Outline outline;
  for (auto& [head, pending] : latches) {
    std::set<Pc> body = {head};
    while (!pending.empty()) {
      const Pc block = pending.back();
      pending.pop_back();
      if (block < head) return std::nullopt;
      if (body.insert(block).second)
        pending.insert(pending.end(), sources[block].begin(), sources[block].end());
    }
    for (const Pc block : body) outline.heads[block].push_back(head);
  }
  return outline;
}

}  // namespace seacoral::symex::induction
