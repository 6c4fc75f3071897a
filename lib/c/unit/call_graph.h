#ifndef SEACORAL_LIB_C_UNIT_CALL_GRAPH_H_
#define SEACORAL_LIB_C_UNIT_CALL_GRAPH_H_

#include <cstddef>
#include <set>
#include <vector>

#include "lib/c/unit/reach.h"

namespace seacoral {

// The direct calls among some entry points, each of which is known by its index.
class CallGraph {
 public:
  CallGraph(const Linkage& linkage, const std::vector<Symbol>& entries);

  std::vector<size_t> CalleesFirst() const;

  std::vector<size_t> CallersOf(size_t entry) const;

  // Empty unless it is static, and every use of it is a call from one of the entry points.
  std::vector<size_t> OnlyCallersOf(size_t entry) const;

 private:
  struct Node {
    std::set<size_t> callers;
    std::set<size_t> callees;
    bool has_other_users = false;
  };

  std::vector<Node> nodes_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_CALL_GRAPH_H_
