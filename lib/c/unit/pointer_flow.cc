#include "lib/c/unit/pointer_flow.h"

#include <algorithm>
#include <deque>

#include "absl/strings/str_cat.h"

namespace seacoral {
namespace {

constexpr size_t kMostCells = 500;
constexpr size_t kLongestCell = 200;

uint64_t Sum(uint64_t a, uint64_t b) {
  return a == PointerFact::kVaries || b == PointerFact::kVaries ? PointerFact::kVaries : a + b;
}

}  // namespace

PointerFlow::PointerFlow(const Linkage& linkage, const std::set<Symbol>& functions)
    : linkage_(linkage) {
  for (const Symbol function : functions) {
    for (const PointerFact& fact : linkage.function(function).facts) {
      facts_[{InFile(function.file, fact.cell), fact.kind}].push_back(
          {InFile(function.file, fact.other), fact.number, function.file});
    }
  }
}

std::string PointerFlow::InFile(uint32_t file, const std::string& cell) {
  return cell.starts_with(kOfThisFile) ? absl::StrCat(file, cell) : cell;
}

std::string PointerFlow::FunctionCell(uint32_t file, const std::string& name) const {
  const bool is_static = std::ranges::any_of(linkage_.Named(name), [&](Symbol symbol) {
    return symbol.file == file && linkage_.function(symbol).is_static;
  });
  return InFile(file, NamedCell(name, is_static));
}

const std::vector<PointerFlow::Entry>& PointerFlow::FactsOf(const std::string& cell,
                                                            Kind kind) const {
  static const std::vector<Entry> none;
  const auto found = facts_.find({cell, kind});
  return found != facts_.end() ? found->second : none;
}

// If `p` flows to `q`, then `*p` also flows to `*q`.
std::vector<std::pair<std::string, uint64_t>> PointerFlow::Successors(
    const std::string& cell) const {
  std::vector<std::pair<std::string, uint64_t>> next;
  for (const Entry& flow : FactsOf(cell, Kind::kFlows)) next.emplace_back(flow.other, flow.number);
  const std::string step = ElementCell("");
  if (!cell.ends_with(step) || cell.size() > kLongestCell) return next;
  for (const auto& holder : Successors(cell.substr(0, cell.size() - step.size()))) {
    next.emplace_back(ElementCell(holder.first), 0);
  }
  return next;
}

const PointerFlow::Cells& PointerFlow::From(const std::string& cell) const {
  const auto [known, is_new] = closures_.try_emplace(cell);
  Cells& cells = known->second;
  if (!is_new) return cells;
  // A few constant offsets are those of several calls. More are those of a loop.
  constexpr int kMostRaises = 64;
  std::map<std::string, int> raises;
  cells[cell] = 0;
  for (std::deque pending = {cell}; !pending.empty() && cells.size() < kMostCells;
       pending.pop_front()) {
    for (const auto& [next, step] : Successors(pending.front())) {
      const uint64_t offset = Sum(cells[pending.front()], step);
      const auto [entry, is_first] = cells.emplace(next, offset);
      if (!is_first && entry->second >= offset) continue;
      entry->second = ++raises[next] > kMostRaises ? PointerFact::kVaries : offset;
      pending.push_back(next);
    }
  }
  return cells;
}

bool PointerFlow::Is(const std::string& cell, Kind kind) const {
  return !FactsOf(cell, kind).empty();
}

bool PointerFlow::Leads(const std::string& cell, Kind kind) const {
  return std::ranges::any_of(From(cell), [&](const auto& to) { return Is(to.first, kind); });
}

uint64_t PointerFlow::BytesReached(const std::string& cell) const {
  uint64_t bytes = 0;
  for (const auto& [to, offset] : From(cell)) {
    for (const Entry& fact : FactsOf(to, Kind::kReaches)) {
      bytes = std::max(bytes, Sum(offset, fact.number));
    }
  }
  return bytes;
}

std::vector<Symbol> PointerFlow::Casts(const std::string& cell) const {
  std::vector<Symbol> types;
  const auto add = [&](const std::string& of) {
    for (const Entry& fact : FactsOf(of, Kind::kIsCast)) {
      types.push_back({fact.file, static_cast<uint32_t>(fact.number)});
    }
  };
  add(cell);
  for (const auto& [to, offset] : From(cell)) {
    if (to != cell && offset == 0) add(to);
  }
  return types;
}

bool PointerFlow::IsHandle(const std::string& cell) const {
  return Is(cell, Kind::kGoesBack) || std::ranges::any_of(From(cell), [&](const auto& to) {
           return to.second == 0 && Is(to.first, Kind::kGoesBack);
         });
}

bool PointerFlow::GetsInnerPointer(const std::string& cell) const {
  const auto leads_there = [&](const Entry& flow) {
    return flow.number != 0 && From(flow.other).contains(cell);
  };
  return std::ranges::any_of(facts_, [&](const auto& facts) {
    return facts.first.second == Kind::kFlows && std::ranges::any_of(facts.second, leads_there);
  });
}

std::set<uint64_t> PointerFlow::Addresses(const std::string& cell) const {
  std::set<uint64_t> addresses;
  for (const auto& [to, offset] : From(cell)) {
    for (const Entry& fact : FactsOf(to, Kind::kIsAt)) {
      if (offset == 0) addresses.insert(fact.number);
    }
  }
  return addresses;
}

std::set<std::string> PointerFlow::Others(const Cells& cells, Kind kind) const {
  std::set<std::string> others;
  for (const auto& from : cells) {
    for (const Entry& fact : FactsOf(from.first, kind)) others.insert(fact.other);
  }
  return others;
}

}  // namespace seacoral
