#include "lib/c/program/glue.h"

#include <algorithm>
#include <cstddef>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/support/text.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

constexpr char kPrologue[] =
#include "embedded/prologue.c.in.inc"
    ;

std::string Arguments(const Function& function, const std::vector<std::string>& types) {
  std::vector<std::string> arguments;
  arguments.reserve(types.size());
  for (const std::string& type : types) {
    const bool is_list = function.parameters[arguments.size()].is_list;
    arguments.push_back(
        absl::Substitute(is_list ? "SC_LIST_OR(*($0*)sc_arguments[$1])" : "*($0*)sc_arguments[$1]",
                         type, arguments.size()));
  }
  return absl::StrJoin(arguments, ", ");
}

std::string Caller(const Function& function, const std::string& arguments, bool has_result,
                   bool has_assumptions) {
  std::string text = absl::Substitute("SC_GLUE void $0(void **sc_arguments, void *sc_result) {\n",
                                      function.caller);
  if (function.is_variadic || std::ranges::any_of(function.parameters, &FunctionParameter::is_list))
    text += "  SC_DRAW_FROM(sc_arguments);\n";
  if (has_assumptions)
    absl::SubstituteAndAppend(&text, "  $0($1);\n", kAssumptionsFunction, arguments);
  const std::string call = absl::Substitute("$0($1$2)", function.name, arguments,
                                            function.is_variadic ? " SC_SPARE_ARGUMENTS" : "");
  if (!has_result) return absl::StrCat(text, "  ", call, ";\n}\n");
  // A copy, since a struct with a const member cannot be assigned.
  return absl::StrCat(text, "  __typeof__(", call, ") sc_value = ", call, ";\n",
                      "  __builtin_memcpy(sc_result, &sc_value, sizeof sc_value);\n}\n");
}

std::string WriteCaller(size_t index, const std::string& entrypoint, ParsedFile& parsed) {
  const Definition& definition = parsed.definitions[index];
  if (!definition.argument_types) return "";
  Function& function = parsed.file.functions[index];
  function.caller = absl::StrCat(SC_CALLER_PREFIX, parsed.file.id, "_", function.name);
  std::string text = Caller(function, Arguments(function, *definition.argument_types),
                            parsed.file.types[function.result.type].kind != Type::kVoid,
                            parsed.assumed && function.name == entrypoint);
  if (definition.is_inline_only) {
    // This makes the definition an external one, which gives way if another file has that.
    text = absl::Substitute("#pragma weak $0\nextern __typeof__($0) $0;\n$1", function.name, text);
  }
  if (!definition.is_on_demand) return text;
  function.caller_macro = absl::StrCat("SC_WANT_", parsed.file.id, "_", function.name);
  return absl::StrCat("#ifdef ", function.caller_macro, "\n", text, "#endif\n");
}

}  // namespace

std::string Prologue(const std::string& id) { return absl::Substitute(kPrologue, id); }

void MakeReplaceable(size_t index, ParsedFile& parsed) {
  Function& function = parsed.file.functions[index];
  Definition& definition = parsed.definitions[index];
  const Token& brace = parsed.text.tokens[definition.body.span.first];
  function.replacement_macro = absl::StrCat("SC_REPLACE_", parsed.file.id, "_", function.name);
  definition.opening =
      absl::Substitute("{\n#ifdef $0\n# $1 $2\n$0\n#endif\n# $1 $2\n", function.replacement_macro,
                       brace.line, CStringLiteral(parsed.text.files[brace.file].string()));
}

Wrap EntryHook(const SourceFile& file, const Function& function, Span body) {
  std::string hook =
      absl::Substitute("{ SC_ENTER(\"$0\", $1", function.name, function.parameters.size());
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i].declared;
    const Type& type = file.types[parameter.type];
    const bool fits = CanName(function, i) && type.size <= sizeof(uint64_t) &&
                      (IsInteger(type) || type.kind == Type::kPointer);
    absl::StrAppend(&hook, ", (unsigned long)", fits ? parameter.name : "0");
  }
  return {body, hook + ");", "}"};
}

std::string WriteGlue(const std::string& entrypoint, ParsedFile& parsed) {
  // The marker keeps these functions' frames from being taken for the user's.
  std::string text = "# 1 \"<seacoral>\" 3\n";
  for (size_t i = 0; i < parsed.definitions.size(); ++i) text += WriteCaller(i, entrypoint, parsed);
  for (GlobalVariable& global : parsed.file.globals) {
    if (!global.is_defined || parsed.unaddressable.contains(global.name)) continue;
    global.accessor = absl::StrCat(SC_GLOBAL_ACCESSOR_PREFIX, parsed.file.id, "_", global.name);
    absl::SubstituteAndAppend(&text, "SC_GLUE void *$0(void) { return (void *)&$1; }\n",
                              global.accessor, global.name);
  }
  std::set<std::string> addressed;
  const auto add = [&](const auto& user) {
    addressed.insert(user.uses.addressed.begin(), user.uses.addressed.end());
  };
  std::ranges::for_each(parsed.file.functions, add);
  std::ranges::for_each(parsed.file.globals, add);
  for (auto& [name, declared] : parsed.file.declared) {
    if (!addressed.contains(name) || !parsed.file.visible.contains(name)) continue;
    declared.accessor = absl::StrCat(SC_FUNCTION_ACCESSOR_PREFIX, parsed.file.id, "_", name);
    absl::SubstituteAndAppend(&text, "SC_GLUE void *$0(void) { return (void *)$1; }\n",
                              declared.accessor, name);
  }
  return text;
}

std::string AssumptionsAppendix(const Function& entry,
                                const std::vector<std::string>& argument_types,
                                const std::vector<std::string>& assumptions) {
  std::vector<std::string> parameters;
  for (size_t i = 0; i < entry.parameters.size(); ++i) {
    const Parameter& declared = entry.parameters[i].declared;
    const Spelling& spelling = declared.spelling;
    parameters.push_back(absl::StrCat(spelling.prefix.empty() ? argument_types[i] : spelling.prefix,
                                      declared.name, spelling.suffix));
  }
  // The blank line ends a last line that has a backslash, and a header may include itself.
  std::string text = absl::Substitute(
      "\n\n#if __INCLUDE_LEVEL__ == 0\n#line 1 \"$0\"\n"
      "void sc_assume_hook(int); static void $1($2) {\n",
      kAssumptionsFile, kAssumptionsFunction,
      parameters.empty() ? "void" : absl::StrJoin(parameters, ", "));
  for (size_t i = 0; i < assumptions.size(); ++i) {
    absl::SubstituteAndAppend(&text, "sc_assume_hook(!!(\n#line $0\n$1\n#line $0\n));\n", i + 1,
                              assumptions[i]);
  }
  return text + "}\n#endif\n";
}

}  // namespace seacoral
