#include "lib/c/unit/unseen_code.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"

namespace seacoral {

bool IsClosed(const Linkage& linkage, const Settings& settings) {
  return settings.project.is_whole_program ||
         (settings.project.is_closed && linkage.program().unread.empty());
}

bool KeepsCLocale(const Linkage& linkage, const Settings& settings) {
  return IsClosed(linkage, settings) &&
         std::ranges::none_of(linkage.program().files, [](const SourceFile& file) {
           return file.declared.contains("setlocale") || file.declared.contains("uselocale");
         });
}

std::set<Symbol> ReplaceableFunctions(const Linkage& linkage, const Settings& settings,
                                      const Reach& reach, Symbol entry) {
  std::set<Symbol> found;
  // Contracts are checked in a build of the sources as they are.
  if (IsClosed(linkage, settings) || settings.check_contracts) return found;
  for (const Symbol symbol : reach.functions) {
    const Function& function = linkage.function(symbol);
    if (function.is_weak && symbol != entry && !function.is_variadic && !function.caller.empty() &&
        !linkage.file(symbol).is_fixture && !linkage.shadowing().contains(function.name)) {
      found.insert(symbol);
    }
  }
  return found;
}

std::string ReplacementSwitch(const SourceFile& file, const Function& function) {
  std::vector<std::string> arguments;
  arguments.reserve(function.parameters.size());
  for (const FunctionParameter& parameter : function.parameters) {
    arguments.push_back(parameter.declared.name);
  }
  const bool is_void = file.types[function.result.type].kind == Type::kVoid;
  return absl::Substitute(
      "#define $6 extern int sc_own_replaces_$0(void); extern $1 sc_own_$0$2; "
      "if (sc_own_replaces_$0()) { $3sc_own_$0($4); $5}\n",
      function.name,
      // An old-style definition has no prototype to copy, so the stub's is made from the parts.
      absl::Substitute("__typeof__($0($1))", function.name, absl::StrJoin(arguments, ", ")),
      arguments.empty() ? "(void)"
                        : "(__typeof__(" + absl::StrJoin(arguments, "), __typeof__(") + "))",
      is_void ? "" : "return ", absl::StrJoin(arguments, ", "), is_void ? "return; " : "",
      function.replacement_macro);
}

std::set<std::string> SetByUnseenCode(const Linkage& linkage, const Reach& reach,
                                      const UnitCode& unit) {
  std::set<std::string> names;
  for (const Symbol symbol : reach.globals) {
    const GlobalVariable& global = linkage.global(symbol);
    if (!global.is_static && global.has_initializer && !linkage.IsWritten(symbol)) {
      names.insert(global.name);
    }
  }
  for (const Stub& stub : unit.stubs) {
    if (stub.kind == Stub::kWeak) names.insert(unit.model.globals[*stub.answers].name);
  }
  return names;
}

}  // namespace seacoral
