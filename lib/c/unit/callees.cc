#include "lib/c/unit/callees.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

std::vector<std::string> NamesOf(const Linkage& linkage, const std::vector<Symbol>& functions) {
  std::set<std::string> names;
  for (const Symbol symbol : functions) names.insert(linkage.function(symbol).name);
  return {names.begin(), names.end()};
}

// `pattern` is NAME or FILE:NAME.
absl::StatusOr<std::vector<Symbol>> FindAll(const Linkage& linkage, const Settings& settings,
                                            absl::string_view key, const std::string& pattern,
                                            bool with_fixtures) {
  const std::string name = FunctionNamed(pattern);
  std::vector<Symbol> found;
  std::ranges::copy_if(linkage.Named(name), std::back_inserter(found), [&](Symbol symbol) {
    const std::string file = DisplayPath(linkage.function(symbol).place.file, settings.project_dir);
    return (with_fixtures || !linkage.file(symbol).is_fixture) &&
           MatchesFunction(pattern, file, name);
  });
  if (!found.empty()) return found;
  const std::vector<Symbol> all = AllFunctions(linkage.program(), with_fixtures);
  return absl::NotFoundError(absl::StrCat(key, ": no given source defines a function ",
                                          Quoted(pattern),
                                          DidYouMean(pattern, NamesOf(linkage, all))));
}

std::string Show(const Place& place, const Settings& settings) {
  return absl::StrCat(DisplayPath(place.file, settings.project_dir), ":", place.line);
}

class CalleeFinder {
 public:
  CalleeFinder(const Linkage& linkage, const Settings& settings, UnitCode* unit)
      : linkage_(linkage), program_(linkage.program()), settings_(settings), unit_(*unit) {}

  absl::StatusOr<std::vector<Symbol>> Run(Symbol entry) {
    SC_RETURN_IF_ERROR(Describe("project.entrypoint", entry, &unit_.entry));
    std::vector<Symbol> roots = {entry};
    SC_RETURN_IF_ERROR(AddFixtures(entry, &roots));
    return roots;
  }

 private:
  std::string Show(const Place& place) const { return seacoral::Show(place, settings_); }

  const Type& TypeOf(Symbol function, const Parameter& parameter) const {
    return program_.files[function.file].types[parameter.type];
  }

  absl::Status Describe(absl::string_view key, Symbol symbol, Callee* callee) {
    const Function& function = linkage_.function(symbol);
    if (function.caller.empty()) {
      return absl::UnimplementedError(
          absl::StrCat(key, ": ", Quoted(function.name), " at ", Show(function.place),
                       " has a parameter or result of a type that a test cannot pass"));
    }
    DescribeCallee(linkage_, symbol, callee);
    return absl::OkStatus();
  }

  // Whether the fixture takes these types, as far as a call can tell.
  bool Takes(Symbol fixture, const std::vector<const Type*>& types) const {
    return std::ranges::equal(
        linkage_.function(fixture).parameters, types,
        [&](const FunctionParameter& parameter, const Type* given) {
          const Type& own = TypeOf(fixture, parameter.declared);
          return own.size == given->size &&
                 (own.kind == given->kind || (IsInteger(own) && IsInteger(*given)));
        });
  }

  absl::StatusOr<Symbol> AddFixture(absl::string_view key, const std::string& name, Symbol entry,
                                    Callee* callee) {
    SC_ASSIGN_OR_RETURN(const Symbol symbol, FindOneFunction(linkage_, settings_, key, name, true));
    const Function& function = linkage_.function(symbol);
    if (function.is_static && symbol.file != entry.file) {
      return absl::InvalidArgumentError(absl::StrCat(key, ": ", Quoted(name), " at ",
                                                     Show(function.place),
                                                     " is static, so a test cannot call it"));
    }
    SC_RETURN_IF_ERROR(Describe(key, symbol, callee));
    return symbol;
  }

  absl::Status AddFixtures(Symbol entry, std::vector<Symbol>* roots) {
    const Settings::Fixtures& fixtures = settings_.fixtures;
    if (!fixtures.init.empty()) {
      SC_ASSIGN_OR_RETURN(const Symbol init,
                          AddFixture("fixtures.init", fixtures.init, entry, &unit_.init));
      if (!Takes(init, {})) {
        return absl::InvalidArgumentError(absl::StrCat("fixtures.init: ", Quoted(fixtures.init),
                                                       " at ", Show(linkage_.function(init).place),
                                                       " must take no parameters"));
      }
      roots->push_back(init);
    }
    if (fixtures.oracle.empty()) return absl::OkStatus();
    SC_ASSIGN_OR_RETURN(const Symbol oracle,
                        AddFixture("fixtures.oracle", fixtures.oracle, entry, &unit_.oracle));
    const Function& function = linkage_.function(entry);
    std::vector<const Type*> types;
    types.reserve(function.parameters.size() + 1);
    for (const FunctionParameter& parameter : function.parameters) {
      types.push_back(&TypeOf(entry, parameter.declared));
    }
    const Type& result = TypeOf(entry, function.result);
    if (result.kind != Type::kVoid) types.push_back(&result);
    const Type& answer = TypeOf(oracle, linkage_.function(oracle).result);
    if (!Takes(oracle, types) || !IsInteger(answer) || answer.size > sizeof(uint64_t)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "fixtures.oracle: ", Quoted(fixtures.oracle), " at ",
          Show(linkage_.function(oracle).place), " must return an int, and take the parameters of ",
          Quoted(function.name), result.kind == Type::kVoid ? "" : " and then its result"));
    }
    roots->push_back(oracle);
    return absl::OkStatus();
  }

  const Linkage& linkage_;
  const Program& program_;
  const Settings& settings_;
  UnitCode& unit_;
};

}  // namespace

void DescribeCallee(const Linkage& linkage, Symbol symbol, Callee* callee) {
  const Function& function = linkage.function(symbol);
  callee->name = function.name;
  callee->caller = function.caller;
  callee->source = symbol.file;
  callee->file = function.place.file;
  callee->line = function.place.line;
  callee->body_line = function.body_line;
  callee->is_static = function.is_static;
  callee->result = function.result.spelling;
  callee->result_size = linkage.file(symbol).types[function.result.type].size;
}

std::vector<Symbol> AllFunctions(const Program& program, bool with_fixtures) {
  std::vector<Symbol> symbols;
  for (uint32_t f = 0; f < program.files.size(); ++f) {
    if (program.files[f].is_fixture && !with_fixtures) continue;
    for (uint32_t i = 0; i < program.files[f].functions.size(); ++i) symbols.push_back({f, i});
  }
  return symbols;
}

absl::StatusOr<std::vector<Symbol>> FindFunctions(const Linkage& linkage, const Settings& settings,
                                                  absl::string_view key, const std::string& name) {
  if (name == "*") return AllFunctions(linkage.program(), false);
  return FindAll(linkage, settings, key, name, false);
}

absl::StatusOr<Symbol> FindOneFunction(const Linkage& linkage, const Settings& settings,
                                       absl::string_view key, const std::string& name,
                                       bool with_fixtures) {
  SC_ASSIGN_OR_RETURN(const std::vector<Symbol> found,
                      FindAll(linkage, settings, key, name, with_fixtures));
  const auto rank = [&](Symbol symbol) {
    return std::pair(linkage.file(symbol).is_given, LinkPrecedence(linkage.function(symbol)));
  };
  const Symbol best = *std::ranges::max_element(found, {}, rank);
  const Place& first = linkage.function(best).place;
  for (const Symbol symbol : found) {
    const Place& other = linkage.function(symbol).place;
    if (other == first || rank(symbol) != rank(best)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        key, ": ", Quoted(name), " is a ", linkage.function(best).is_static ? "static " : "",
        "function at both ", Show(first, settings), " and ", Show(other, settings),
        "; name one as ",
        Quoted(DisplayPath(first.file, settings.project_dir) + ":" + FunctionNamed(name))));
  }
  return best;
}

absl::StatusOr<std::vector<Symbol>> AddCallees(const Linkage& linkage, const Settings& settings,
                                               Symbol entry, UnitCode* unit) {
  return CalleeFinder(linkage, settings, unit).Run(entry);
}

}  // namespace seacoral
