#ifndef SEACORAL_LIB_C_UNIT_POINTER_FLOW_H_
#define SEACORAL_LIB_C_UNIT_POINTER_FLOW_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/c/program/pointer_facts.h"
#include "lib/c/unit/reach.h"

namespace seacoral {

// What the code that a unit reaches does with a value, wherever that value goes. Cells are those of
// pointer_facts.h, made unique in the program by InFile.
class PointerFlow {
 public:
  using Kind = PointerFact::Kind;

  // Each cell that a value reaches, with the bytes added on the way.
  using Cells = std::map<std::string, uint64_t>;

  PointerFlow(const Linkage& linkage, const std::set<Symbol>& functions);

  static std::string InFile(uint32_t file, const std::string& cell);
  // Of the function that this name means in the file.
  std::string FunctionCell(uint32_t file, const std::string& name) const;

  const Cells& From(const std::string& cell) const;

  // Whether the cell itself has a fact of this kind, or any that its value reaches.
  bool Is(const std::string& cell, Kind kind) const;
  bool Leads(const std::string& cell, Kind kind) const;

  // How far behind the pointer the code goes; may be PointerFact::kVaries.
  uint64_t BytesReached(const std::string& cell) const;

  // The types that it is cast to a pointer to: a file, and an index into its types.
  std::vector<Symbol> Casts(const std::string& cell) const;

  // Whether the code steps back from the pointer itself, as to a header.
  bool IsHandle(const std::string& cell) const;
  // Whether a pointer that was moved forward reaches the cell.
  bool GetsInnerPointer(const std::string& cell) const;
  // The fixed addresses that it is compared with.
  std::set<uint64_t> Addresses(const std::string& cell) const;
  // The other cells of the facts of this kind about any of these cells.
  std::set<std::string> Others(const Cells& cells, Kind kind) const;

 private:
  struct Entry {
    std::string other;
    uint64_t number = 0;
    uint32_t file = 0;
  };

  const std::vector<Entry>& FactsOf(const std::string& cell, Kind kind) const;
  std::vector<std::pair<std::string, uint64_t>> Successors(const std::string& cell) const;

  const Linkage& linkage_;
  std::map<std::pair<std::string, Kind>, std::vector<Entry>> facts_;
  mutable std::map<std::string, Cells> closures_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_POINTER_FLOW_H_
