#ifndef SEACORAL_LIB_C_UNIT_REACH_H_
#define SEACORAL_LIB_C_UNIT_REACH_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/c/program/program.h"

namespace seacoral {

// A function or global of a program: its file, and its index there.
struct Symbol {
  uint32_t file = 0;
  uint32_t index = 0;

  auto operator<=>(const Symbol&) const = default;
};

// What some functions can reach. Each global is given by its definition, or else by its first
// declaration.
struct Reach {
  std::set<Symbol> functions;
  std::set<Symbol> globals;
  std::set<Symbol> read;
  std::set<std::string> external_calls;
  std::set<std::string> indirect_calls;  // Their signatures.
  std::set<uint32_t> files;
  std::set<std::string> sections;  // Those whose bounds the code takes from the linker.
  Traits traits;
};

// Of two functions of one name, the name means the one with the higher standing.
inline int LinkPrecedence(const Function& function) {
  if (function.is_static) return 0;
  return function.is_weak ? 1 : 2;
}

// Resolves names across translation units, as a linker would.
class Linkage {
 public:
  // The definitions of the `replaced` functions do not count.
  explicit Linkage(const Program& program, std::set<std::string> replaced = {});

  const Program& program() const { return program_; }
  const Function& function(Symbol symbol) const {
    return program_.files[symbol.file].functions[symbol.index];
  }
  const GlobalVariable& global(Symbol symbol) const {
    return program_.files[symbol.file].globals[symbol.index];
  }

  const SourceFile& file(Symbol symbol) const { return program_.files[symbol.file]; }

  // Every function of this name, in any file.
  const std::vector<Symbol>& Named(const std::string& name) const;
  // A function in a header has one copy in each file that includes it. These include its own.
  const std::vector<Symbol>& CopiesOf(Symbol function) const;
  const std::set<std::string>& naked() const { return naked_; }
  const std::set<std::string>& replaced() const { return replaced_; }
  // The C library's names that mean something else here: a source defines them, or a stub does.
  const std::set<std::string>& shadowing() const { return shadowing_; }
  // The names that a linker would find defined twice, with the files that define them.
  const std::map<std::string, std::set<uint32_t>>& clashes() const { return clashes_; }
  const std::vector<Symbol>& constructors() const { return constructors_; }

  // What the name means in this file.
  std::optional<Symbol> FindFunction(uint32_t file, const std::string& name) const;
  std::optional<Symbol> FindGlobal(uint32_t file, const std::string& name) const;

  // Whether any source writes it or takes its address.
  bool IsWritten(Symbol global) const { return written_.contains(global); }

  // Whether any source takes its address.
  bool IsExposed(Symbol global) const { return exposed_.contains(global); }

  // Follows calls, addresses, initializers, and calls through pointers.
  Reach ReachFrom(const std::vector<Symbol>& roots) const { return Follow(roots, {}); }
  Reach ReachFrom(uint32_t file, const Uses& uses) const { return Follow({}, {{file, &uses}}); }

 private:
  using Names = std::map<std::pair<uint32_t, std::string>, Symbol>;

  static std::optional<Symbol> Find(const Names& names, uint32_t file, const std::string& name);
  Reach Follow(const std::vector<Symbol>& roots,
               std::vector<std::pair<uint32_t, const Uses*>> pending) const;
  void AddFunction(Symbol symbol);
  void AddAliases(uint32_t file);
  void FindDoubles();
  void FindLibraryStubs();
  void NoteUses(uint32_t file, const Uses& uses);

  const Program& program_;
  const std::set<std::string> replaced_;
  Names functions_;
  Names aliases_;  // Each leads to the function that defines it.
  Names globals_;
  std::map<std::string, std::vector<Symbol>> named_;
  std::map<std::pair<std::string, Place>, std::vector<Symbol>> copies_;
  std::set<std::string> naked_;
  std::set<std::string> shadowing_;
  std::map<std::string, std::set<uint32_t>> clashes_;
  std::vector<Symbol> constructors_;
  std::set<Symbol> written_;
  std::set<Symbol> exposed_;
  std::map<std::string, std::set<Symbol>> addressed_;  // By signature.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_REACH_H_
