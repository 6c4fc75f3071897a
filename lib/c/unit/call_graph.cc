#include "lib/c/unit/call_graph.h"

#include <map>
#include <optional>

namespace seacoral {

CallGraph::CallGraph(const Linkage& linkage, const std::vector<Symbol>& entries)
    : nodes_(entries.size()) {
  std::map<Symbol, size_t> indexes;
  for (size_t i = 0; i < entries.size(); ++i) {
    for (const Symbol copy : linkage.CopiesOf(entries[i])) indexes.emplace(copy, i);
    // Any file may include a header, so its functions are public whatever they say.
    const Function& function = linkage.function(entries[i]);
    nodes_[i].has_other_users = !function.is_static || function.runs_unasked ||
                                function.place.file != linkage.file(entries[i]).path ||
                                function.place.file.extension() != ".c";
  }
  const auto index_of = [&](std::optional<Symbol> symbol) -> std::optional<size_t> {
    const auto found = symbol.has_value() ? indexes.find(*symbol) : indexes.end();
    return found != indexes.end() ? std::optional(found->second) : std::nullopt;
  };
  const auto note = [&](uint32_t file, const std::set<std::string>& names,
                        std::optional<size_t> caller) {
    for (const std::string& name : names) {
      const std::optional<size_t> callee = index_of(linkage.FindFunction(file, name));
      if (!callee.has_value() || callee == caller) continue;
      nodes_[*callee].has_other_users |= !caller.has_value();
      if (!caller.has_value()) continue;
      nodes_[*callee].callers.insert(*caller);
      nodes_[*caller].callees.insert(*callee);
    }
  };
  for (uint32_t f = 0; f < linkage.program().files.size(); ++f) {
    const SourceFile& file = linkage.file({f});
    for (uint32_t i = 0; i < file.functions.size(); ++i) {
      note(f, file.functions[i].uses.called, index_of(Symbol{f, i}));
      note(f, file.functions[i].uses.addressed, std::nullopt);
    }
    for (const GlobalVariable& global : file.globals) note(f, global.uses.addressed, std::nullopt);
  }
}

std::vector<size_t> CallGraph::CalleesFirst() const {
  std::vector<size_t> order;
  std::vector<bool> seen(nodes_.size());
  // Each node is pushed twice: to be opened, and then to be listed.
  std::vector<std::pair<size_t, bool>> pending;
  for (size_t i = nodes_.size(); i-- > 0;) pending.emplace_back(i, false);
  while (!pending.empty()) {
    const auto [node, is_open] = pending.back();
    pending.pop_back();
    if (is_open) order.push_back(node);
    if (seen[node]) continue;
    seen[node] = true;
    pending.emplace_back(node, true);
    for (const size_t callee : nodes_[node].callees) pending.emplace_back(callee, false);
  }
  return order;
}

std::vector<size_t> CallGraph::CallersOf(size_t entry) const {
  return {nodes_[entry].callers.begin(), nodes_[entry].callers.end()};
}

std::vector<size_t> CallGraph::OnlyCallersOf(size_t entry) const {
  return nodes_[entry].has_other_users ? std::vector<size_t>() : CallersOf(entry);
}

}  // namespace seacoral
