#include "lib/c/unit/variadics.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/flag_kinds.h"
#include "lib/c/program/list_keys.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/library_calls.h"

namespace seacoral {
namespace {

constexpr char kListCode[] =
#include "embedded/lists.c.in.inc"
    ;

// A variadic function has these from the start.
constexpr uint32_t kOwnIntegers = 4;
constexpr uint32_t kOwnDoubles = 2;
constexpr uint32_t kSpareIntegers = 8;
constexpr uint32_t kOtherSpares = 3;
constexpr char kLastLetter = 'H';

// Only labelled code can read a list that has a test's values, and only of the outermost call.
bool CanDraw(const Linkage& linkage, const Reach& reach, Symbol entry,
             const std::set<std::string>& linked) {
  const std::string& name = linkage.function(entry).name;
  const auto may_read_list = [&](const std::string& called) {
    return linked.contains(called) ||
           (MatchesAny("v* *_v*printf* *_v*scanf", called) && IsAlwaysLinked(called));
  };
  const auto comes_again = [&](Symbol symbol) {
    const Function& function = linkage.function(symbol);
    return function.uses.called.contains(name) || function.uses.addressed.contains(name) ||
           (function.name == name && symbol != entry);
  };
  return std::ranges::none_of(reach.external_calls, may_read_list) &&
         !(linkage.function(entry).is_variadic &&
           std::ranges::any_of(reach.functions, comes_again));
}

class SpareMaker {
 public:
  SpareMaker(ModelTypes* types, UnitCode* unit, Variadics* variadics)
      : types_(*types), unit_(*unit), model_(unit->model), variadics_(*variadics) {}

  void Add(uint32_t file, uint32_t key, const Parameter& taken) {
    if (key == kIntegerKey)
      return Fill(key, 'l', types_.Integer(model_.target.long_size, true), kSpareIntegers);
    Type type = model_.types[types_.Add(Symbol{file, taken.type})];
    if (key == kDoubleKey) return Fill(key, 'd', types_.AddNew(type), kOtherSpares);
    if (key == kTextKey) {
      type.extent = Type::kString;
      type.is_inferred = true;
      return Fill(key, 's', types_.AddNew(type), kOtherSpares);
    }
    // The test is in the entry point's file, which may not know another's types.
    if (file != unit_.entry.source && !IsScalar(type)) {
      if (type.kind != Type::kPointer) return;
      if (!IsScalar(model_.types[type.element])) type.element_source = file;
      type.is_retyped = true;
      type.spelling = {"void *"};
    }
    if (letter_ <= kLastLetter) Fill(key, letter_++, types_.AddNew(type), kOtherSpares);
  }

 private:
  void Fill(uint32_t key, char letter, uint32_t type, uint32_t count) {
    while (std::ranges::count(variadics_.spares, key, &Variadics::Spare::key) < count) {
      const auto index = static_cast<uint32_t>(model_.parameters.size());
      variadics_.spares.push_back({index, key, letter});
      model_.parameters.push_back(
          {.name = absl::StrCat("variadic_", index - variadics_.first_spare + 1),
           .type = type,
           .spelling = model_.types[type].spelling});
    }
  }

  ModelTypes& types_;
  UnitCode& unit_;
  InputModel& model_;
  Variadics& variadics_;
  char letter_ = 'A';
};

}  // namespace

std::vector<Variadics::Argument> Variadics::ArgumentsOf(const InputModel& model,
                                                        const Instance& test) const {
  std::vector<Argument> arguments;
  const Global& order = model.globals[FindGlobal(model, Global::kArguments)];
  const Value* letters = test.inputs.globals.Find(Path().Member(order.name));
  if (letters == nullptr) return arguments;
  std::vector<Spare> left = spares;
  for (const Value& element : letters->parts) {
    const char letter = element.bits.value_or(" ")[0];
    const auto spare =
        std::ranges::find(left, letter == 'i' || letter == 'q' ? 'l' : letter, &Spare::letter);
    if (spare == left.end()) break;
    arguments.push_back({spare->parameter, letter});
    left.erase(spare);
  }
  return arguments;
}

std::optional<Variadics> AddVariadics(const Linkage& linkage, const Reach& reach, Symbol entry,
                                      const std::set<std::string>& linked, ModelTypes* types,
                                      UnitCode* unit) {
  const Function& function = linkage.function(entry);
  const auto& parameters = function.parameters;
  const auto lists = std::ranges::count_if(parameters, &FunctionParameter::is_list);
  // An oracle finds the result right after the parameters.
  if (lists + (function.is_variadic ? 1 : 0) != 1 || unit->has_oracle() ||
      !CanDraw(linkage, reach, entry, linked)) {
    return std::nullopt;
  }
  Variadics variadics = {.first_spare = static_cast<uint32_t>(parameters.size())};
  if (function.is_variadic) {
    variadics.first_spare -= kOwnIntegers + kOwnDoubles;
    for (uint32_t i = 0; i < kOwnIntegers + kOwnDoubles; ++i) {
      const bool is_integer = i < kOwnIntegers;
      variadics.spares.push_back({variadics.first_spare + i, is_integer ? kIntegerKey : kDoubleKey,
                                  is_integer ? 'l' : 'd'});
    }
  } else {
    variadics.list =
        std::ranges::find_if(parameters, &FunctionParameter::is_list) - parameters.begin();
  }
  std::map<uint32_t, std::pair<uint32_t, const Parameter*>> taken;
  for (const Symbol symbol : reach.functions) {
    for (const auto& [key, type] : linkage.function(symbol).taken_types) {
      if (symbol.file == entry.file || !taken.contains(key)) taken[key] = {symbol.file, &type};
    }
  }
  SpareMaker maker(types, unit, &variadics);
  for (const auto& [key, where] : taken) maker.Add(where.first, key, *where.second);
  Type letter = unit->model.types[types->Integer(1, true)];
  letter.spelling = {"char "};
  AddOwnGlobal("variadic_types", Global::kArguments,
               types->ArrayOf(types->AddNew(letter), kMostVariadicArguments), unit);
  return variadics;
}

std::string WriteLists(const UnitCode& unit, const Variadics& variadics) {
  std::string text = absl::Substitute(
      "#define SC_ENTRY_KEY $0\n#define SC_MOST_ARGUMENTS $1\n"
      "static struct sc_own_pool { int key, parameter, size; char letter, is_taken; } "
      "sc_own_pools[] = {",
      KeyOfName(unit.entry.name), kMostVariadicArguments);
  for (const Variadics::Spare& spare : variadics.spares) {
    const Type& type = unit.model.types[unit.model.parameters[spare.parameter].type];
    absl::SubstituteAndAppend(&text, "{$0, $1, $2, '$3'}, ", spare.key, spare.parameter, type.size,
                              spare.letter);
  }
  return absl::StrCat(text, "{-1}};\n", kListCode);
}

TestInputs WithArguments(const InputModel& model, TestInputs inputs, const std::string& letters) {
  Value& order = inputs.globals.Member(model.globals[FindGlobal(model, Global::kArguments)].name);
  order.parts.clear();
  for (size_t i = 0; i < letters.size(); ++i) order.SetBits(Path().Index(i), letters.substr(i, 1));
  return inputs;
}

}  // namespace seacoral
