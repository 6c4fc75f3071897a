#include "lib/c/unit/callees.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

std::string Show(const Place& place, const Settings& settings) {
  return absl::StrCat(DisplayPath(place.file, settings.project_dir), ":", place.line);
}

class CalleeFinder {
 public:
  CalleeFinder(const Linkage& linkage, const Settings& settings, Symbol entry)
      : linkage_(linkage), settings_(settings), entry_(entry) {}

  absl::StatusOr<std::vector<Symbol>> Run(UnitCode* unit) && {
    const Settings::Fixtures& fixtures = settings_.fixtures;
    SC_RETURN_IF_ERROR(Add("project.entrypoint", entry_, &unit->entry));
    if (!fixtures.init.empty()) {
      SC_RETURN_IF_ERROR(AddFixture("fixtures.init", fixtures.init, &unit->init));
      if (!Takes(added_.back(), {})) {
        return absl::InvalidArgumentError(Where("fixtures.init", fixtures.init, added_.back()) +
                                          " must take no parameters");
      }
    }
    if (!fixtures.oracle.empty()) {
      SC_RETURN_IF_ERROR(AddFixture("fixtures.oracle", fixtures.oracle, &unit->oracle));
      SC_RETURN_IF_ERROR(CheckOracle(added_.back()));
    }
    return std::move(added_);
  }

 private:
  // The start of an error about a function that the option `key` calls `name`.
  std::string Where(absl::string_view key, const std::string& name, Symbol function) const {
    return absl::StrCat(key, ": ", Quoted(name), " at ",
                        Show(linkage_.function(function).place, settings_));
  }

  const Type& TypeOf(Symbol function, const Parameter& parameter) const {
    return linkage_.file(function).types[parameter.type];
  }

  absl::Status Add(absl::string_view key, Symbol symbol, Callee* callee) {
    *callee = DescribeCallee(linkage_, symbol);
    added_.push_back(symbol);
    if (!callee->caller.empty()) return absl::OkStatus();
    return absl::UnimplementedError(Where(key, callee->name, symbol) +
                                    " has a parameter or result of a type that a test cannot pass");
  }

  absl::Status AddFixture(absl::string_view key, const std::string& name, Callee* callee) {
    SC_ASSIGN_OR_RETURN(const Symbol symbol, FindOneFunction(linkage_, settings_, key, name, true));
    if (linkage_.function(symbol).is_static && symbol.file != entry_.file) {
      return absl::InvalidArgumentError(Where(key, name, symbol) +
                                        " is static, so a test cannot call it");
    }
    return Add(key, symbol, callee);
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

  absl::Status CheckOracle(Symbol oracle) const {
    const Function& function = linkage_.function(entry_);
    std::vector<const Type*> types;
    types.reserve(function.parameters.size() + 1);
    for (const FunctionParameter& parameter : function.parameters) {
      types.push_back(&TypeOf(entry_, parameter.declared));
    }
    const Type& result = TypeOf(entry_, function.result);
    if (result.kind != Type::kVoid) types.push_back(&result);
    const Type& answer = TypeOf(oracle, linkage_.function(oracle).result);
    if (!Takes(oracle, types) || !IsInteger(answer) || answer.size > sizeof(uint64_t)) {
      return absl::InvalidArgumentError(
          absl::StrCat(Where("fixtures.oracle", settings_.fixtures.oracle, oracle),
                       " must return an int, and take the parameters of ", Quoted(function.name),
                       result.kind == Type::kVoid ? "" : " and then its result"));
    }
    return absl::OkStatus();
  }

  const Linkage& linkage_;
  const Settings& settings_;
  const Symbol entry_;
  std::vector<Symbol> added_;
};

}  // namespace

Callee DescribeCallee(const Linkage& linkage, Symbol symbol) {
  const Function& function = linkage.function(symbol);
  return {
      .name = function.name,
      .caller = function.caller,
      .source = symbol.file,
      .file = function.place.file,
      .line = function.place.line,
      .is_static = function.is_static,
      .result = function.result.spelling,
      .result_size = static_cast<uint32_t>(linkage.file(symbol).types[function.result.type].size),
      .body_line = function.body_line};
}

std::vector<Symbol> AllFunctions(const Program& program, bool with_fixtures) {
  std::vector<Symbol> symbols;
  for (uint32_t f = 0; f < program.files.size(); ++f) {
    if (program.files[f].is_fixture && !with_fixtures) continue;
    for (uint32_t i = 0; i < program.files[f].functions.size(); ++i) {
      if (!program.files[f].functions[i].is_system) symbols.push_back({f, i});
    }
  }
  return symbols;
}

absl::StatusOr<std::vector<Symbol>> FindFunctions(const Linkage& linkage, const Settings& settings,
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
  std::set<std::string> known;
  for (const Symbol symbol : AllFunctions(linkage.program(), with_fixtures)) {
    known.insert(linkage.function(symbol).name);
  }
  return absl::NotFoundError(absl::StrCat(key, ": no given source defines a function ",
                                          Quoted(pattern),
                                          DidYouMean(pattern, {known.begin(), known.end()})));
}

absl::StatusOr<Symbol> FindOneFunction(const Linkage& linkage, const Settings& settings,
                                       absl::string_view key, const std::string& name,
                                       bool with_fixtures) {
  SC_ASSIGN_OR_RETURN(const std::vector<Symbol> found,
                      FindFunctions(linkage, settings, key, name, with_fixtures));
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
  return CalleeFinder(linkage, settings, entry).Run(unit);
}

}  // namespace seacoral
