#include "lib/c/unit/reach.h"

#include <algorithm>

#include "lib/c/unit/library_calls.h"

namespace seacoral {
namespace {

// Stands for the file in the key of a name with external linkage.
constexpr uint32_t kEverywhere = UINT32_MAX;

int Strength(const GlobalVariable& global) {
  if (!global.is_defined) return 0;
  if (global.is_weak) return 1;
  return global.has_initializer ? 3 : 2;
}

// NAME, for __start_NAME or __stop_NAME.
std::optional<std::string> SectionBoundedBy(const std::string& name) {
  if (!name.starts_with("__start_") && !name.starts_with("__stop_")) return std::nullopt;
  return name.substr(name.find('_', 2) + 1);
}

}  // namespace

Linkage::Linkage(const Program& program, std::set<std::string> replaced)
    : program_(program), replaced_(std::move(replaced)) {
  for (uint32_t f = 0; f < program.files.size(); ++f) {
    const SourceFile& file = program.files[f];
    for (uint32_t i = 0; i < file.functions.size(); ++i) AddFunction({f, i});
    for (uint32_t i = 0; i < file.globals.size(); ++i) {
      const GlobalVariable& declared = file.globals[i];
      const std::pair key(declared.is_static ? f : kEverywhere, declared.name);
      Symbol& known = globals_.emplace(key, Symbol{f, i}).first->second;
      if (Strength(declared) > Strength(global(known))) known = {f, i};
    }
  }
  for (uint32_t f = 0; f < program.files.size(); ++f) {
    AddAliases(f);
    for (const Function& function : program.files[f].functions) NoteUses(f, function.uses);
    for (const GlobalVariable& global : program.files[f].globals) NoteUses(f, global.uses);
    for (const auto& [name, entries] : program.files[f].sections) NoteUses(f, entries);
  }
  FindDoubles();
  FindLibraryStubs();
}

void Linkage::AddFunction(Symbol symbol) {
  const Function& added = function(symbol);
  named_[added.name].push_back(symbol);
  copies_[{added.name, added.place}].push_back(symbol);
  if (added.is_naked) naked_.insert(added.name);
  if (replaced_.contains(added.name)) return;
  if (added.runs_unasked) constructors_.push_back(symbol);
  // A file's own definition comes first: each file has its own copy of an inline function.
  if (!added.is_weak) functions_.emplace(std::pair(symbol.file, added.name), symbol);
  if (added.is_static) return;
  Symbol& known = functions_.emplace(std::pair(kEverywhere, added.name), symbol).first->second;
  const auto rank = [&](Symbol one) {
    return std::pair(LinkPrecedence(function(one)), file(one).is_given);
  };
  if (rank(symbol) > rank(known)) known = symbol;
}

void Linkage::AddAliases(uint32_t file) {
  for (const auto& [name, alias] : program_.files[file].aliases) {
    if (const std::optional<Symbol> target = FindFunction(file, alias.target)) {
      aliases_.emplace(std::pair(alias.is_static ? file : kEverywhere, name), *target);
    }
  }
}

void Linkage::FindDoubles() {
  std::set<std::string> exported;
  for (uint32_t f = 0; f < program_.files.size(); ++f) {
    for (uint32_t i = 0; i < program_.files[f].functions.size(); ++i) {
      const Function& own = function({f, i});
      if (!own.is_static) exported.insert(own.name);
      // Compilers would fold calls of it, and linkers keep it with all that it calls.
      if (!own.is_static && IsInLibm(own.name)) shadowing_.insert(own.name);
      if (LinkPrecedence(own) == 2 && CopiesOf({f, i}).size() == 1) clashes_[own.name].insert(f);
    }
    for (const GlobalVariable& own : program_.files[f].globals) {
      if (!own.is_defined || own.is_static) continue;
      exported.insert(own.name);
      if (!own.is_weak) clashes_[own.name].insert(f);
    }
  }
  std::erase_if(clashes_, [](const auto& clash) { return clash.second.size() < 2; });
  // A definition of `read` or `strlen` would take the place of the one that the runtime needs.
  std::ranges::copy_if(exported, std::inserter(shadowing_, shadowing_.end()), IsInLibc);
}

// The same for all units, so that they share their compiled files.
void Linkage::FindLibraryStubs() {
  std::set<std::string> used;
  bool has_streams = false;
  bool has_16_bit_int = false;
  for (const SourceFile& file : program_.files) {
    has_16_bit_int |= file.machine.has_16_bit_int();
    const auto is_file = [&](uint64_t type) {
      return std::ranges::count(file.types[type].names, "FILE") > 0;
    };
    const auto is_stream = [&](uint32_t type) {
      return file.types[type].kind == Type::kPointer && is_file(file.types[type].element);
    };
    for (const Function& function : file.functions) {
      has_streams |= std::ranges::any_of(function.facts, [&](const PointerFact& fact) {
        return fact.kind == PointerFact::Kind::kIsCast && is_file(fact.number);
      });
    }
    for (const auto& [name, declared] : file.declared) {
      if (Named(name).empty()) used.insert(name);
      has_streams |= is_stream(declared.prototype.result.type) ||
                     (!declared.is_system && std::ranges::any_of(declared.prototype.parameters,
                                                                 is_stream, &Parameter::type));
    }
    has_streams |= std::ranges::any_of(file.globals, is_stream, &GlobalVariable::type);
    for (const Type& type : file.types) {
      has_streams |= std::ranges::any_of(type.fields, is_stream, &Type::Field::type);
    }
  }
  // A program that has no stream but stdout and stderr may as well print for real.
  for (const std::string& name : used) {
    if (ReachesOutside(name) || IsClockOrDice(name) ||
        ((has_streams || has_16_bit_int) && WritesToStream(name)) ||
        (has_16_bit_int && NeedsHostInt(name)) ||
        (replaced_.contains(name) && (IsInLibc(name) || IsInLibm(name)))) {
      shadowing_.insert(name);
    }
  }
}

const std::vector<Symbol>& Linkage::Named(const std::string& name) const {
  static const std::vector<Symbol> none;
  const auto found = named_.find(name);
  return found != named_.end() ? found->second : none;
}

const std::vector<Symbol>& Linkage::CopiesOf(Symbol function) const {
  const Function& own = this->function(function);
  return copies_.at({own.name, own.place});
}

void Linkage::NoteUses(uint32_t file, const Uses& uses) {
  for (const std::string& name : uses.written) {
    if (const std::optional<Symbol> global = FindGlobal(file, name)) written_.insert(*global);
  }
  for (const std::string& name : uses.exposed) {
    if (const std::optional<Symbol> global = FindGlobal(file, name)) exposed_.insert(*global);
  }
  for (const std::string& name : uses.addressed) {
    if (const std::optional<Symbol> found = FindFunction(file, name)) {
      addressed_[function(*found).signature].insert(*found);
    }
  }
}

std::optional<Symbol> Linkage::Find(const Names& names, uint32_t file, const std::string& name) {
  auto found = names.find({file, name});
  if (found == names.end()) found = names.find({kEverywhere, name});
  if (found == names.end()) return std::nullopt;
  return found->second;
}

std::optional<Symbol> Linkage::FindFunction(uint32_t file, const std::string& name) const {
  return Find(functions_, file, name);
}

std::optional<Symbol> Linkage::FindGlobal(uint32_t file, const std::string& name) const {
  return Find(globals_, file, name);
}

Reach Linkage::Follow(const std::vector<Symbol>& roots,
                      std::vector<std::pair<uint32_t, const Uses*>> pending) const {
  Reach reach;
  const auto add_function = [&](Symbol symbol) {
    if (reach.functions.insert(symbol).second) {
      pending.emplace_back(symbol.file, &function(symbol).uses);
      reach.traits |= function(symbol).traits;
    }
  };
  const auto add_functions = [&](uint32_t file, const std::set<std::string>& names) {
    for (const std::string& name : names) {
      if (const std::optional<Symbol> found = FindFunction(file, name)) {
        add_function(*found);
      } else if (const std::optional<Symbol> target = Find(aliases_, file, name)) {
        add_function(*target);
      } else {
        reach.external_calls.insert(name);
      }
    }
  };
  const auto add_globals = [&](uint32_t file, const std::set<std::string>& names, bool is_read) {
    for (const std::string& name : names) {
      const std::optional<Symbol> found = FindGlobal(file, name);
      if (!found.has_value()) continue;
      if (is_read) reach.read.insert(*found);
      if (reach.globals.insert(*found).second) {
        pending.emplace_back(found->file, &global(*found).uses);
        if (global(*found).has_fixed_addresses) reach.traits.set(kHasFixedAddresses);
      }
    }
  };

  const auto add_section = [&](const std::string& name) {
    if (!reach.sections.insert(name).second) return;
    for (uint32_t f = 0; f < program_.files.size(); ++f) {
      const auto entries = program_.files[f].sections.find(name);
      if (entries != program_.files[f].sections.end()) pending.emplace_back(f, &entries->second);
    }
  };

  for (const Symbol root : roots) add_function(root);
  while (!pending.empty()) {
    const auto [file, uses] = pending.back();
    pending.pop_back();
    reach.files.insert(file);
    reach.indirect_calls.insert(uses->indirect.begin(), uses->indirect.end());
    add_functions(file, uses->called);
    add_functions(file, uses->addressed);
    add_globals(file, uses->read, true);
    add_globals(file, uses->written, false);
    for (const std::string& name : uses->read) {
      if (const std::optional<std::string> section = SectionBoundedBy(name)) add_section(*section);
    }
    for (const std::string& signature : uses->indirect) {
      const auto callable = addressed_.find(signature);
      if (callable == addressed_.end()) continue;
      for (const Symbol callee : callable->second) add_function(callee);
    }
  }
  return reach;
}

}  // namespace seacoral
