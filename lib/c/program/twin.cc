#include "lib/c/program/twin.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "absl/strings/substitute.h"
#include "lib/c/program/comparisons.h"

namespace seacoral {
namespace {

#define SC_NAME_OF(name, parameters, arguments) #name,
constexpr std::array kComparisons = {SC_COMPARISONS(SC_NAME_OF)};

bool Compares(const Uses& uses) {
  return std::ranges::any_of(uses.called, IsComparison) ||
         std::ranges::any_of(uses.addressed, IsComparison);
}

}  // namespace

bool IsComparison(std::string_view name) { return std::ranges::count(kComparisons, name) > 0; }

std::set<std::string> WhatDiffersInTwin(const ParsedFile& parsed) {
  std::set<std::string> differing;
  size_t inside = 0;
  for (size_t i = 0; i < parsed.definitions.size(); ++i) {
    const Definition& definition = parsed.definitions[i];
    const Function& function = parsed.file.functions[i];
    const auto stand_ins = std::distance(parsed.stand_ins.lower_bound(definition.body.span.first),
                                         parsed.stand_ins.upper_bound(definition.body.span.last));
    inside += stand_ins;
    if (stand_ins > 0 || !definition.other_choices.empty() || Compares(function.uses)) {
      differing.insert(function.name);
    }
  }
  if (inside < parsed.stand_ins.size() ||
      std::ranges::any_of(parsed.file.globals, Compares, &GlobalVariable::uses)) {
    differing.emplace();
  }
  return differing;
}

// A name that is a macro already is one that the user's own code defines.
std::string TwinPrologue() {
  std::string text;
  for (const char* name : kComparisons) {
    absl::SubstituteAndAppend(&text, "#ifndef $0\n#define $0 sc_twin_$0\n#endif\n", name);
  }
  return text;
}

TokenText TwinTokens(const ParsedFile& parsed) {
  TokenText text = parsed.text;
  for (const auto& [index, other] : parsed.stand_ins) text.tokens[index].text = other;
  return text;
}

}  // namespace seacoral
