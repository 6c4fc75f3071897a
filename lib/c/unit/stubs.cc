#include "lib/c/unit/stubs.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/shapes.h"
#include "lib/c/unit/step_catalog.h"
#include "lib/c/unit/streams.h"
#include "seacoral/model/input_model.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Argument = Stub::Argument;
using Kind = PointerFact::Kind;

constexpr uint64_t kManyAnswers = 32;
constexpr uint64_t kProgramAnswers = 256;
constexpr uint64_t kFewAnswers = 4;
constexpr uint64_t kSmallAnswer = 16;         // Bytes.
constexpr uint64_t kKnownElements = 32;       // Of a buffer; zeros follow.
constexpr uint64_t kKnownMatrixBytes = 1024;  // Later rows are left as they are.
constexpr uint64_t kRegisterReads = 32;
constexpr int kMostCallbacks = 64;
constexpr uint64_t kCallsBack = 3;  // In one call of a stub.

class Planner {
 public:
  Planner(const Linkage& linkage, const Reach& reach, const PointerFlow& flow,
          bool is_whole_program, ModelTypes* types, UnitCode* unit)
      : linkage_(linkage),
        reach_(reach),
        flow_(flow),
        is_whole_program_(is_whole_program),
        types_(*types),
        unit_(*unit),
        model_(unit->model) {}

  void Run(const std::set<std::string>& linked, const std::set<Symbol>& weak) {
    for (const std::string& name : reach_.external_calls) {
      const bool is_forced =
          linkage_.replaced().contains(name) || linkage_.shadowing().contains(name);
      const bool is_real = !is_forced && (linked.contains(name) || IsAlwaysLinked(name));
      if (is_real || !AddExternal(name)) unit_.external_calls.push_back(name);
    }
    for (const Symbol function : weak) AddReplacement(function);
    AddCallbacks();
    AddStreams(linkage_, reach_, types_, unit_);
    const auto allocates = [](const Stub& stub) { return stub.result == Stub::kBlock; };
    if (!is_whole_program_ && (std::ranges::any_of(unit_.external_calls, Allocates) ||
                               std::ranges::any_of(unit_.stubs, allocates))) {
      Type failures;
      types_.AddField(&failures, "first", types_.SmallNumber());
      types_.AddField(&failures, "more", types_.SmallNumber());
      AddOwnGlobal("failing_allocation", Global::kAllocation, types_.AddNew(failures), &unit_);
    }
    if (reach_.traits[kHasRegisters]) {
      AddOwnGlobal("register_reads", Global::kRegisters,
                   types_.ArrayOf(types_.Integer(8, false), kRegisterReads), &unit_);
    }
  }

 private:
  // What a stub stands for, as one file sees it.
  struct Original {
    uint32_t file = 0;
    std::string cell;  // Empty for a callback.
    bool is_called = true;
    bool is_system = false;
  };

  const Type& TypeOf(uint32_t file, uint32_t type) const {
    return linkage_.file({file}).types[type];
  }

  bool AddExternal(const std::string& name) {
    const auto declares = [&](uint32_t file) {
      return linkage_.file({file}).declared.contains(name);
    };
    uint32_t file = unit_.entry.source;
    if (!declares(file)) {
      const auto found = std::ranges::find_if(reach_.files, declares);
      if (found == reach_.files.end()) return false;
      file = *found;
    }
    const Declared& declared = linkage_.file({file}).declared.at(name);
    if (declared.is_system && declared.has_body) return false;
    // The code may ask whether a weak function exists.
    if (declared.is_weak && !linkage_.replaced().contains(name)) return false;
    Stub stub = {.name = name,
                 .prototype = declared.prototype,
                 .never_returns = declared.never_returns,
                 .real_one_varies = declared.varies};
    if (linkage_.shadowing().contains(name)) stub.kind = Stub::kLibrary;
    if (!linkage_.Named(name).empty()) stub.kind = Stub::kReplaced;
    if (declared.is_system && !linkage_.replaced().contains(name)) {
      if (IsClockOrDice(name)) stub.most = StrCat(INT32_MAX);
      if (HasStreams(model_.target)) stub.stream_function = StreamFunctionFor(name);
    }
    AddStub({.file = file, .cell = flow_.FunctionCell(file, name), .is_system = declared.is_system},
            stub);
    return true;
  }

  void AddReplacement(Symbol function) {
    const std::string& name = linkage_.function(function).name;
    const Declared& declared = linkage_.file(function).declared.at(name);
    AddStub({.file = function.file, .cell = flow_.FunctionCell(function.file, name)},
            {.name = name,
             .kind = Stub::kWeak,
             .prototype = declared.prototype,
             .never_returns = declared.never_returns});
  }

  // Repeats until no function pointer is left, since a new stub's answers may hold more of them.
  void AddCallbacks() {
    std::map<Symbol, std::string> stubs;
    for (bool is_done = false; !is_done;) {
      std::map<uint32_t, std::string> pointers;
      ForEachInputType(model_, [&](uint32_t id, const Lvalue& name) {
        const Type& type = model_.types[id];
        if (type.kind == Type::kPointer && type.functions.empty() &&
            model_.types[type.element].kind == Type::kFunction) {
          pointers.emplace(id, name.LastName());
        }
      });
      is_done = true;
      for (const auto& [id, name] : pointers) {
        const Symbol function = types_.OriginOf(model_.types[id].element);
        if (!stubs.contains(function)) {
          if (stubs.size() == kMostCallbacks) continue;
          stubs[function] = AddCallback(function, name);
        }
        is_done = false;
        AddCandidates(function, stubs[function], &model_.types[id]);
      }
    }
  }

  std::string AddCallback(Symbol function, const std::string& pointer) {
    const std::string stem =
        Identifier(pointer.substr(0, pointer.find_last_not_of('_') + 1)) + "_stub";
    std::string name = stem;
    for (int n = 2; std::ranges::count(unit_.stubs, name, &Stub::name) > 0 ||
                    linkage_.file(function).visible.contains(name);
         ++n) {
      name = StrCat(stem, n);
    }
    const Prototype& prototype = TypeOf(function.file, function.index).prototype;
    AddStub(
        {.file = function.file, .is_called = reach_.indirect_calls.contains(prototype.signature)},
        {.name = name, .kind = Stub::kCallback, .prototype = prototype});
    return name;
  }

  void AddCandidates(Symbol function, const std::string& stub, Type* pointer) const {
    pointer->functions.push_back({stub, SC_STUB_ACCESSOR_PREFIX + stub});
    const std::string& signature = TypeOf(function.file, function.index).prototype.signature;
    for (const auto& [name, declared] : linkage_.file(function).declared) {
      const std::optional<Symbol> defined = linkage_.FindFunction(function.file, name);
      if (!declared.accessor.empty() && declared.prototype.signature == signature &&
          defined.has_value() && reach_.functions.contains(*defined)) {
        pointer->functions.push_back({name, declared.accessor});
      }
    }
  }

  void NameParameters(uint32_t file, Prototype* prototype) const {
    std::set<std::string> taken = {"result", "error", "is_replaced"};
    for (uint32_t i = 0; i < prototype->parameters.size(); ++i) {
      std::string name = prototype->parameters[i].name;
      name.erase(0, name.find_first_not_of('_'));
      if (name.empty() || absl::ascii_isdigit(name[0]) ||
          linkage_.file({file}).macros.contains(name) || !taken.insert(name).second) {
        name = StrCat("arg", i + 1);
      }
      prototype->parameters[i].name = name;
    }
  }

  // The number of elements behind a pointer parameter, as C; empty if no parameter says.
  std::string CountAfter(const Original& original, const Stub& stub, uint32_t pointer) const {
    const auto& parameters = stub.prototype.parameters;
    std::string count;
    for (size_t i = pointer + 1; i < parameters.size() && (count.empty() || original.is_system);
         ++i) {
      const bool is_size = stub.result == Stub::kLine ||
                           parameters[i].spelling.prefix.starts_with("size_t") ||
                           IsNamedAsSize(parameters[i].name);
      if (!is_size || TypeOf(original.file, parameters[i].type).kind != Type::kInteger) break;
      // Only a function such as fread has two sizes, which are multiplied.
      if (!count.empty() && stub.result != Stub::kCount) break;
      absl::StrAppend(&count, count.empty() ? "" : " * ", parameters[i].name);
    }
    return count;
  }

  void PlanArgument(const Original& original, uint32_t index, Stub* stub, Type* answer) {
    const Parameter& parameter = stub->prototype.parameters[index];
    const Type& type = TypeOf(original.file, parameter.type);
    Argument& argument = stub->arguments.emplace_back();
    if (type.kind != Type::kPointer) return;
    const Type& pointee = TypeOf(original.file, type.element);
    const bool is_bytes = pointee.kind == Type::kVoid || pointee.is_character;
    const std::string count =
        is_bytes || IsScalar(pointee) ? CountAfter(original, *stub, index) : "";
    if (!count.empty()) {
      argument.size = is_bytes ? count : StrCat(count, " * ", pointee.size);
      if (stub->result == Stub::kCount) stub->most = count.substr(count.rfind(' ') + 1);
    }
    const std::string cell = original.cell.empty() ? "" : ParameterCell(original.cell, index);
    const bool is_unset = cell.empty() || flow_.Is(cell, Kind::kIsUnset);
    // Many a declaration lacks its const, and a stub must not overwrite a literal.
    const bool only_reads =
        parameter.points_to_const ||
        (is_bytes && HasWord(stub->name, "write send transmit tx put puts print log show"));
    const bool is_text = type.spelling.prefix.find("char *") == (parameter.points_to_const ? 6 : 0);
    if (only_reads) {
      if (is_bytes && !count.empty()) argument.use = Argument::kRead;
      if (is_text && count.empty()) argument.use = Argument::kText;
      return;
    }
    if (!original.is_called || stub->result == Stub::kFailure) return;
    const uint32_t element = pointee.kind == Type::kVoid
                                 ? types_.Integer(1, false)
                                 : types_.Add(Symbol{original.file, type.element},
                                              cell.empty() ? "" : ElementCell(cell));
    const Type& written = model_.types[element];
    if (!count.empty()) {
      argument.use = Argument::kFilled;
      types_.AddField(answer, parameter.name, types_.ArrayOf(element, kKnownElements));
    } else if (pointee.kind != Type::kVoid && HasValues(model_, written) &&
               !written.spelling.prefix.empty() && (is_unset || !is_text)) {
      argument.use = Argument::kWritten;
      argument.is_optional = HasPointers(model_, written) ? cell.empty() || !is_unset
                                                          : !is_unset && !IsScalar(written);
      if (argument.is_optional) types_.AddField(answer, "sets_" + parameter.name, types_.Bool());
      // The caller may pass fewer rows than are declared if another parameter says how many.
      const bool is_matrix =
          written.kind == Type::kArray && CountAfter(original, *stub, index).empty();
      const uint64_t rows =
          is_matrix ? std::min(parameter.elements, kKnownMatrixBytes / written.size) : 1;
      types_.AddField(answer, parameter.name, rows > 1 ? types_.ArrayOf(element, rows) : element);
    }
  }

  // The function of the program that the parameter most likely gets.
  std::optional<Symbol> FunctionFor(uint32_t file, const Parameter& parameter) const {
    const Type& type = TypeOf(file, parameter.type);
    if (type.kind != Type::kPointer || TypeOf(file, type.element).kind != Type::kFunction)
      return std::nullopt;
    for (const Symbol symbol : reach_.functions) {
      const Function& function = linkage_.function(symbol);
      const auto& declared = linkage_.file({file}).declared;
      const auto known = declared.find(function.name);
      if (known != declared.end() && !known->second.accessor.empty() && symbol.file == file &&
          function.signature == TypeOf(file, type.element).prototype.signature &&
          HasPlainParameters(linkage_, symbol, file) &&
          !IsRecord(TypeOf(file, function.result.type))) {
        return symbol;
      }
    }
    return std::nullopt;
  }

  // A callback's `void *` is the one that the stub was given with it. The others are inputs.
  void PlanCallsBack(uint32_t file, uint32_t index, Stub* stub, Type* answer) {
    const std::vector<Parameter>& given = stub->prototype.parameters;
    const std::optional<Symbol> function = FunctionFor(file, given[index]);
    if (!function.has_value()) return;
    const auto is_context = [&](const Parameter& one) {
      return TypeOf(file, one.type).spelling == Spelling{"void *"};
    };
    auto context = std::find_if(given.begin() + index, given.end(), is_context);
    if (context == given.end()) context = std::ranges::find_if(given, is_context);
    Type call;
    types_.AddField(&call, "sc_is_made", types_.Bool());
    const std::vector<uint32_t> ids = types_.Add(ParametersOf(linkage_, flow_, *function),
                                                 /*obey_rules=*/false, &call.own_lengths);
    std::vector<std::string> arguments;
    std::string members = "_Bool sc_is_made; ";
    for (uint32_t i = 0; i < ids.size(); ++i) {
      const Parameter& own = linkage_.function(*function).parameters[i].declared;
      const bool is_passed_on = context != given.end() && is_context(own);
      arguments.push_back(is_passed_on ? context->name : "." + own.name);
      if (is_passed_on) {
        context = given.end();
        continue;
      }
      types_.AddField(&call, own.name, ids[i]);
      absl::StrAppend(&members, Declare(model_.types[ids[i]].spelling, own.name), "; ");
    }
    call.spelling = {StrCat("struct { ", members, "} ")};
    types_.AddField(answer, given[index].name, types_.ArrayOf(types_.AddNew(call), kCallsBack));
    stub->arguments[index] = {Argument::kCalled, absl::StrJoin(arguments, ",")};
  }

  bool IsShapedLikeFgets(uint32_t file, const Prototype& prototype) const {
    const auto is_text = [&](const Parameter& one) {
      return TypeOf(file, one.type).spelling == Spelling{"char *"};
    };
    const std::vector<Parameter>& parameters = prototype.parameters;
    return parameters.size() >= 2 && is_text(prototype.result) && is_text(parameters[0]) &&
           TypeOf(file, parameters[1].type).kind == Type::kInteger;
  }

  // Such as pvPortMalloc. It has one or two sizes, after the old block if it is like realloc.
  bool PlanAllocator(const Original& original, Stub* stub) const {
    const Prototype& prototype = stub->prototype;
    const Type& result = TypeOf(original.file, prototype.result.type);
    if (result.kind != Type::kPointer ||
        TypeOf(original.file, result.element).kind != Type::kVoid ||
        !absl::StrContains(absl::AsciiStrToLower(stub->name), "alloc")) {
      return false;
    }
    std::vector<std::string> sizes;
    for (const Parameter& parameter : prototype.parameters) {
      if (TypeOf(original.file, parameter.type).kind == Type::kInteger) {
        sizes.push_back(parameter.name);
      }
    }
    if (sizes.empty()) return false;
    const bool is_product = sizes.size() == 2 && absl::StrContains(stub->name, "calloc");
    stub->result = Stub::kBlock;
    stub->most = is_product ? StrCat(sizes[0], " * ", sizes[1]) : sizes[0];
    return true;
  }

  void PlanResult(const Original& original, Stub* stub, Type* answer) {
    const Symbol result = {original.file, stub->prototype.result.type};
    const Type& type = TypeOf(result.file, result.index);
    const std::string cell = original.cell.empty() ? "" : ResultCell(original.cell);
    if (stub->result == Stub::kStatus && !(IsInteger(type) && type.is_signed)) {
      stub->result = Stub::kAny;
    }
    // A function that is called through a pointer has no facts of its own.
    const bool is_used = cell.empty() || flow_.Is(cell, Kind::kIsUsed) ||
                         !linkage_.file(result).declared.at(stub->name).accessor.empty();
    if (stub->result == Stub::kLine) {
      types_.AddField(answer, "result", types_.Bool());
    } else if (original.is_called && is_used && type.size > 0 && stub->result != Stub::kFailure) {
      types_.AddField(answer, "result", types_.Add(result, cell.empty() ? stub->name : cell));
    }
    if (original.is_system && reach_.external_calls.contains("__errno_location")) {
      types_.AddField(answer, "error", types_.Integer(model_.target.int_size, true));
    }
  }

  void AddStub(const Original& original, const Stub& declared) {
    Stub* stub = &unit_.stubs.emplace_back(declared);
    Prototype& prototype = stub->prototype;
    stub->source = original.file;
    NameParameters(original.file, &prototype);
    if (original.is_system) stub->result = ResultOf(stub->name);
    if (!original.is_system && IsShapedLikeFgets(original.file, prototype))
      stub->result = Stub::kLine;
    const bool allocates = PlanAllocator(original, stub);
    Type answer;
    if (stub->kind == Stub::kWeak) types_.AddField(&answer, "is_replaced", types_.Bool());
    if (!allocates) PlanResult(original, stub, &answer);
    Original for_arguments = original;
    for_arguments.is_called &= !allocates && !HasWord(stub->name, "free release destroy");
    for (uint32_t i = 0; i < prototype.parameters.size(); ++i)
      PlanArgument(for_arguments, i, stub, &answer);
    for (uint32_t i = 0; i < prototype.parameters.size() && !original.is_system; ++i)
      PlanCallsBack(original.file, i, stub, &answer);
    for (Parameter& parameter : prototype.parameters) {
      parameter.type = types_.Add(Symbol{original.file, parameter.type});
    }
    prototype.result.type = types_.Add(Symbol{original.file, prototype.result.type});
    if (answer.fields.empty()) return;
    const bool is_small = answer.size <= kSmallAnswer && !HasPointers(model_, answer);
    const uint64_t many = is_whole_program_ ? kProgramAnswers : kManyAnswers;
    stub->answers = model_.globals.size();
    Global& answers =
        AddOwnGlobal(stub->name + "_answers", Global::kAnswers,
                     types_.ArrayOf(types_.AddNew(answer), is_small ? many : kFewAnswers), &unit_);
    answers.source = original.file;
    answers.may_keep = UsesStream(*stub);
  }

  const Linkage& linkage_;
  const Reach& reach_;
  const PointerFlow& flow_;
  const bool is_whole_program_;
  ModelTypes& types_;
  UnitCode& unit_;
  InputModel& model_;
};

}  // namespace

void AddSurroundings(const Linkage& linkage, const Reach& reach, const PointerFlow& flow,
                     const std::set<std::string>& linked, const std::set<Symbol>& weak,
                     bool is_whole_program, ModelTypes* types, UnitCode* unit) {
  Planner(linkage, reach, flow, is_whole_program, types, unit).Run(linked, weak);
}

}  // namespace seacoral
