#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/input_name.h"
#include "seacoral/model/literals.h"
#include "seacoral/model/test_notation.h"

namespace seacoral {
namespace {

using absl::ConsumePrefix;
using absl::StrCat;
using absl::string_view;

// A global or a parameter by its name, or any input in braces. The latter two stand for a block.
std::optional<InputName> TakeBase(string_view& text, bool& is_block) {
  is_block = !absl::StartsWith(text, "::");
  if (!ConsumePrefix(&text, "{")) return TakeRoot(text);
  const std::optional<InputName> name = TakeName(text);
  return ConsumePrefix(&text, "}") ? name : std::nullopt;
}

bool ReadIndex(string_view text, uint64_t& index) {
  return ConsumePrefix(&text, "[") && absl::ConsumeSuffix(&text, "]") &&
         absl::SimpleAtoi(text, &index);
}

class TestParser {
 public:
  explicit TestParser(const InputModel& model) : model_(model) {}

  absl::StatusOr<ParsedTest> Run(const TestText& text) {
    SC_RETURN_IF_ERROR(MatchParameters(text));
    for (const TestText::Line& line : text.inputs) SC_RETURN_IF_ERROR(ReadInput(*(line_ = &line)));
    absl::StatusOr<Instance> instance = Instantiate(model_, inputs_);
    if (!instance.ok()) return absl::FailedPreconditionError(instance.status().message());
    const bool keeps_values = AreSameInputs(model_, inputs_, instance->inputs);
    Renumber(*instance);
    for (const TestText::Line& line : text.results)
      SC_RETURN_IF_ERROR(ReadResult(*(line_ = &line)));
    return ParsedTest{*std::move(instance), std::move(outcome_), is_exact_ && keeps_values,
                      std::move(types_), keeps_values};
  }

 private:
  struct Block {
    uint32_t index = 0;
    uint32_t type = 0;  // Of its pointer.
  };

  // A pointer in the text. It has no target if that is not among the inputs.
  struct Address {
    std::optional<Pointer> target;
  };

  absl::Status Malformed() const {
    return absl::InvalidArgumentError(StrCat(line_->number, ": cannot read ", Quoted(line_->text)));
  }

  absl::Status Misfit() const {
    return absl::FailedPreconditionError(Quoted(line_->text) + " does not fit the types any more");
  }

  // A parameter that has only been renamed is known by its position.
  absl::Status MatchParameters(const TestText& text) {
    std::vector<std::string> names;
    for (const TestText::Line& line : text.inputs) {
      line_ = &line;
      string_view rest = line.text;
      const std::optional<InputName> name = TakeRoot(rest);
      if (!name) return Malformed();
      if (!name->is_global && std::ranges::count(names, name->root) == 0)
        names.push_back(name->root);
    }
    absl::Span<const Parameter> parameters = model_.parameters;
    for (; !parameters.empty() && IsVariadicName(parameters.back().name);
         parameters.remove_suffix(1)) {
      parameters_[parameters.back().name] = &parameters.back();
      std::erase(names, parameters.back().name);
    }
    if (names.size() != parameters.size()) {
      return absl::FailedPreconditionError(StrCat("the number of parameters has gone from ",
                                                  names.size(), " to ", parameters.size()));
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
      const auto same = std::ranges::find(parameters, names[i], &Parameter::name);
      if (same == parameters.end() && std::ranges::count(names, parameters[i].name) > 0) {
        return absl::FailedPreconditionError("there is no parameter " + Quoted(names[i]) + " now");
      }
      parameters_[names[i]] = same != parameters.end() ? &*same : &parameters[i];
    }
    return absl::OkStatus();
  }

  InputName Renamed(InputName name) const {
    const auto found = parameters_.find(name.root);
    if (!name.is_global && found != parameters_.end()) name.root = found->second->name;
    return name;
  }

  const Block* FindBlock(const InputName& pointer) const {
    const auto found = blocks_.find(Renamed(pointer));
    return found != blocks_.end() ? &found->second : nullptr;
  }

  // The innermost block or variable that holds it, and its path there.
  std::pair<Value*, Path> HolderOf(const InputName& name) {
    const std::vector<Path::Step>& steps = name.path.steps;
    for (auto step = steps.end(); step != steps.begin();) {
      if ((--step)->kind != Path::Step::kIndex) continue;
      if (const Block* block = FindBlock({name.is_global, name.root, {{steps.begin(), step}}})) {
        return {&inputs_.objects[block->index].value, {{step, steps.end()}}};
      }
    }
    return {&(name.is_global ? inputs_.globals : inputs_.arguments).Member(Renamed(name).root),
            name.path};
  }

  std::optional<Address> ReadAddress(string_view text) const {
    if (ConsumePrefix(&text, "function "))
      return Address{Pointer{Pointer::kFunction, 0, std::string(text)}};
    bool is_block = false;
    uint64_t offset = 0;
    const std::optional<InputName> base =
        ConsumePrefix(&text, "&") ? TakeBase(text, is_block) : std::nullopt;
    if (!base || !ReadIndex(text, offset)) return std::nullopt;
    if (is_block ? FindBlock(*base) == nullptr : GlobalNamed(model_, base->root) == nullptr)
      return Address();
    return Address{is_block ? Pointer{Pointer::kObject, FindBlock(*base)->index, "", offset}
                            : Pointer{Pointer::kGlobal, 0, base->root, offset}};
  }

  std::optional<Address> ReadNewBlock(const InputName& owner, uint32_t type, string_view text) {
    uint64_t length = 0;
    const std::optional<std::string> string = TakeString(text);
    if (string ? !text.empty() : !ConsumePrefix(&text, "new") || !ReadIndex(text, length))
      return std::nullopt;
    // If it is no longer taken for a string, it still needs its terminator.
    if (string) length = string->size() + (model_.types[type].extent == Type::kString ? 0 : 1);
    const Pointer pointer = inputs_.AddObject(length);
    for (size_t i = 0; string && i < string->size(); ++i)
      inputs_.objects.back().value.SetBits(Path().Index(i), string->substr(i, 1));
    blocks_[Renamed(owner)] = {pointer.object, type};
    return Address{pointer};
  }

  // In test data of release 0.1, a stub's answer has only the first row of a matrix, and no index
  // for it. The row's index goes after the number of the call and the name of the parameter.
  void AddRowIfMissing(const Global& answers, Path& path) const {
    const auto is_leaf = [&](const Path& tried) {
      const Destination to = Follow(model_, answers.type, tried);
      return to.kind == Destination::kFound && model_.types[to.type].kind != Type::kArray;
    };
    if (path.steps.size() < 3 || is_leaf(path)) return;
    Path with_row = path;
    with_row.steps.insert(with_row.steps.begin() + 2, {Path::Step::kIndex});
    if (is_leaf(with_row)) path = with_row;
  }

  // What the code no longer reads is left out, and retires no test: it may be the very regression.
  absl::Status ReadInput(const TestText::Line& line) {
    string_view value = line.text;
    std::optional<InputName> name = TakeName(value);
    value = absl::StripAsciiWhitespace(value);
    if (!name || !ConsumePrefix(&value, "=")) return Malformed();
    value = absl::StripAsciiWhitespace(value);
    const Global* global = name->is_global ? GlobalNamed(model_, name->root) : nullptr;
    const bool is_answer = global != nullptr && global->role == Global::kAnswers;
    Destination to = {Destination::kUnseen};
    if (!name->is_global) to = Follow(model_, parameters_[name->root]->type, name->path);
    if (is_answer && value != "{}") AddRowIfMissing(*global, name->path);
    if (global != nullptr) to = Follow(model_, global->type, name->path);
    if (to.kind != Destination::kFound) {
      is_exact_ = false;
      return to.kind == Destination::kUnseen || is_answer ? absl::OkStatus() : Misfit();
    }
    types_[line.number] = to.type;
    const Type& type = model_.types[to.type];
    std::optional<Address> address = value == "NULL" ? Address() : ReadAddress(value);
    if (!address) address = ReadNewBlock(*name, to.type, value);
    if (address && type.kind != Type::kPointer) return Misfit();
    const std::optional<std::string> bits = address || value == "{}" ? "" : ScalarBits(type, value);
    if (!bits) return LooksLikeScalar(value) ? Misfit() : Malformed();
    const auto [holder, path] = HolderOf(*name);
    if (address && address->target) {
      holder->SetPointer(path, *address->target);
    } else if (!path.empty() || value != "{}") {
      holder->SetBits(path, *bits);
    }
    return absl::OkStatus();
  }

  // Results name the blocks that the model gives this test, which may be fewer than in the text.
  void Renumber(const Instance& instance) {
    blocks_.clear();
    std::vector<InputName> names;
    for (const Instance::Holder& holder : instance.holders) {
      if (holder.kind == Instance::Holder::Kind::kObject) {
        InputName name = names[holder.owner.holder];
        name.path = name.path + instance.at(holder.owner).path;
        blocks_[name] = {holder.index, holder.type};
        names.push_back(std::move(name));
      } else if (holder.kind == Instance::Holder::Kind::kGlobal) {
        names.push_back({true, model_.globals[holder.index].name});
      } else {
        names.push_back({false, model_.parameters[holder.index].name});
      }
    }
  }

  // The code no longer has what the line is about, so it stays as an expectation that cannot hold.
  void KeepAsText() {
    outcome_.checks.push_back({.kind = Outcome::Check::kText, .bytes = line_->text});
  }

  // Gives the place its root, and follows its path from there.
  Destination Locate(const InputName& base, bool is_block, Outcome::Place& place) const {
    if (is_block && base.root == "return") {
      place.root = Outcome::Place::kResult;
      return Follow(model_, model_.result.type, place.path);
    }
    if (const Block* block = is_block ? FindBlock(base) : nullptr) {
      place.root = Outcome::Place::kObject;
      place.object = block->index;
      return Follow(model_, block->type, place.path);
    }
    const Global* global = is_block ? nullptr : GlobalNamed(model_, base.root);
    if (global == nullptr) return {Destination::kUnseen};
    place.root = Outcome::Place::kGlobal;
    place.global = global->name;
    return Follow(model_, global->type, place.path);
  }

  absl::Status ReadCheck(string_view text) {
    const string_view before =
        text.substr(0, text.find_first_not_of("(*", absl::StartsWith(text, "sign(") ? 4 : 0));
    text.remove_prefix(before.size());
    bool is_block = false;
    const std::optional<InputName> base = TakeBase(text, is_block);
    std::optional<Outcome::Place> place = ParsePlace(before, TakeUntil(text, " "));
    const bool is_set = text == " != NULL";
    if (!base || !place || !(is_set || ConsumePrefix(&text, " == "))) return Malformed();
    Destination to = Locate(*base, is_block, *place);
    if (to.kind == Destination::kMisfit) return Misfit();
    if (to.kind == Destination::kFound) types_[line_->number] = to.type;

    const Type& type = model_.types[to.type];
    Outcome::Check check = {*place, to.type};
    bool fits = type.kind == Type::kPointer;
    if (const std::optional<Address> address = ReadAddress(text)) {
      if (!address->target ||
          (address->target->kind == Pointer::kFunction &&
           std::ranges::count(type.functions, address->target->name, &Type::Function::name) == 0))
        to.kind = Destination::kUnseen;
      check = {*place, to.type, Outcome::Check::kPointer, "", address->target.value_or(Pointer())};
    } else if (is_set || text == "NULL") {
      check.kind = is_set ? Outcome::Check::kNotNull : Outcome::Check::kNull;
    } else if (const std::optional<std::string> string = TakeString(text)) {
      check = {*place, to.type, Outcome::Check::kText, *string};
      fits |= type.kind == Type::kArray;
    } else if (const std::optional<std::string> bits = ScalarBits(type, text)) {
      check.bytes = *bits;
      fits = true;
    } else if (LooksLikeScalar(text)) {
      // A narrower type that loses the value is a change of results.
      fits = IsScalar(type);
      if (fits) to.kind = Destination::kUnseen;
    } else {
      return Malformed();
    }
    if (to.kind == Destination::kFound &&
        (!fits || (place->is_sign && check.kind != Outcome::Check::kBits)))
      return Misfit();
    to.kind == Destination::kFound ? outcome_.checks.push_back(std::move(check)) : KeepAsText();
    return absl::OkStatus();
  }

  // With no text, the stream is closed.
  absl::Status ReadStream(string_view name, const std::optional<std::string>& written) {
    const auto known = std::find(kStreamNames.begin() + 1, kStreamNames.end(), name);
    Outcome::Stream stream;
    if (ConsumePrefix(&name, kStreamNames.back())) {
      stream.kind = Outcome::Stream::kDescriptor;
      if (!absl::SimpleAtoi(name, &stream.number)) return Malformed();
    } else if (known != kStreamNames.end()) {
      stream.kind = static_cast<Outcome::Stream::Kind>(known - kStreamNames.begin());
    } else {
      bool is_block = false;
      const std::optional<InputName> base = TakeBase(name, is_block);
      if (!base || !name.empty()) return Malformed();
      const Block* block = FindBlock(*base);
      if (block == nullptr || !model_.types[block->type].is_stream) {
        KeepAsText();
        return absl::OkStatus();
      }
      stream.number = block->index;
    }
    std::vector<Outcome::Stream>& streams = outcome_.streams;
    if (streams.empty() || !streams.back().IsSameAs(stream)) streams.push_back(stream);
    streams.back().is_closed |= !written.has_value();
    streams.back().written += written.value_or("");
    return absl::OkStatus();
  }

  absl::Status ReadResult(const TestText::Line& line) {
    string_view text = line.text;
    if (ConsumePrefix(&text, "exits with ")) {
      if (!absl::SimpleAtoi(text, &outcome_.exit_status.emplace())) return Malformed();
    } else if (ConsumePrefix(&text, "heap blocks ")) {
      if (!absl::SimpleAtoi(text, &outcome_.blocks_gained.emplace())) return Malformed();
    } else if (text == "results vary") {
      outcome_.varies = true;
    } else if (text == "makes more calls") {
      outcome_.has_more_calls = true;
    } else if (text == "makes more accesses") {
      outcome_.has_more_accesses = true;
    } else if (ConsumePrefix(&text, "calls ")) {
      outcome_.calls.emplace_back(text);
    } else if (absl::StartsWith(text, "outputs \"") && ConsumePrefix(&text, "outputs ")) {
      const std::optional<std::string> written = TakeString(text);
      return written && ConsumePrefix(&text, " to ") ? ReadStream(text, written) : Malformed();
    } else if (!absl::StrContains(text, "= ") && ConsumePrefix(&text, "closes ")) {
      return ReadStream(text, std::nullopt);
    } else if (bool is_block = false; ConsumePrefix(&text, "frees ")) {
      const std::optional<InputName> base = TakeBase(text, is_block);
      if (!base) return Malformed();
      FindBlock(*base) != nullptr ? outcome_.freed.push_back(FindBlock(*base)->index)
                                  : KeepAsText();
    } else if (ConsumePrefix(&text, "reads ") || ConsumePrefix(&text, "writes ")) {
      Outcome::Access& access = outcome_.accesses.emplace_back();
      access.is_write = line.text[0] == 'w';
      if (std::sscanf(std::string(text).c_str(), "%" SCNx64 ": %" SCNx64 ", size %u, times %u",
                      &access.address, &access.value, &access.size, &access.count) != 4) {
        return Malformed();
      }
    } else {
      return ReadCheck(text);
    }
    return absl::OkStatus();
  }

  const InputModel& model_;
  const TestText::Line* line_ = nullptr;                // That is being read.
  std::map<std::string, const Parameter*> parameters_;  // By their names in the text.
  std::map<InputName, Block> blocks_;                   // By their first pointers.
  TestInputs inputs_;
  Outcome outcome_;
  bool is_exact_ = true;
  std::map<uint32_t, uint32_t> types_;
};

}  // namespace

absl::StatusOr<ParsedTest> ParseTest(const InputModel& model, const TestText& text) {
  return TestParser(model).Run(text);
}

std::set<std::string> StubsIn(const TestText& text) {
  std::set<std::string> names;
  for (const TestText::Line& line : text.inputs) {
    string_view rest = line.text;
    const InputName name = TakeRoot(rest).value_or(InputName());
    string_view stub = name.root;
    if (name.is_global && ConsumePrefix(&stub, "sc_") && absl::ConsumeSuffix(&stub, "_answers"))
      names.emplace(stub);
  }
  for (const TestText::Line& line : text.results) {
    if (string_view call = line.text; ConsumePrefix(&call, "calls "))
      names.emplace(TakeUntil(call, "("));
  }
  return names;
}

}  // namespace seacoral
