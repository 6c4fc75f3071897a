#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_CONTROL_FLOW_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_CONTROL_FLOW_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace seacoral {

// The ways through one function, for telling how near tests come to a label.
struct ControlFlow {
  // Why only a faulting run can meet a label.
  struct CertainFault {
    uint32_t line = 0;
    // The label is its test for NULL, and every run has used it on that line. If empty, the label
    // leads straight to a call there that aborts.
    std::string pointer;
  };

  // A condition that the compiler works out itself.
  struct Constant {
    uint32_t line = 0;
    std::string text;
  };

  // Code that has a branch only at its end.
  struct Block {
    std::vector<uint32_t> predecessors;
    std::set<std::string> calls;
    std::optional<Constant> closed_by;  // A way into it, which `predecessors` leaves out.
  };

  // One outcome of a branch.
  struct Way {
    uint32_t next_block = 0;
    std::optional<CertainFault> fault;
  };

  struct PlacedLabel {
    uint32_t line = 0;
    uint32_t column = 0;
    std::string predicate;
    uint32_t block = 0;
    std::optional<Way> way;  // If it is one outcome of the branch that ends its block.
  };

  std::vector<Block> blocks;
  uint32_t entry = 0;
  std::vector<PlacedLabel> labels;  // In the order of their ids.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_CONTROL_FLOW_H_
