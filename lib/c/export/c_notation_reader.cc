#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <map>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "lib/c/export/c_notation.h"
#include "lib/c/export/c_values.h"
#include "lib/c/unit/instance.h"
#include "lib/c/unit/same_inputs.h"
#include "lib/c/unit/sign_check.h"
#include "lib/c/unit/types.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::ConsumePrefix;
using absl::StrCat;
using absl::string_view;
using Kind = Destination::Kind;
using Pointer = pb::CInputs::Pointer;

// A variable, and the way from it.
struct Lvalue {
  bool is_global = false;
  std::string root;
  std::string path;  // With no arrows.

  auto operator<=>(const Lvalue&) const = default;
};

std::optional<Lvalue> TakeRoot(string_view& text) {
  Lvalue lvalue = {.is_global = ConsumePrefix(&text, "::")};
  lvalue.root = TakeString(text).value_or("");
  for (const bool is_bare = lvalue.root.empty();
       is_bare && !text.empty() && (absl::ascii_isalnum(text[0]) || text[0] == '_');
       text.remove_prefix(1)) {
    lvalue.root += text[0];
  }
  return lvalue.root.empty() ? std::nullopt : std::optional(lvalue);
}

string_view TakeUntil(string_view& text, const char* ends) {
  const string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

std::optional<Lvalue> TakeLvalue(string_view& text) {
  std::optional<Lvalue> lvalue = TakeRoot(text);
  if (lvalue.has_value())
    lvalue->path = absl::StrReplaceAll(TakeUntil(text, " =}"), {{"->", "[0]."}});
  return lvalue;
}

// A global or a parameter by its name, or any lvalue in braces. The latter two stand for a block.
std::optional<Lvalue> TakeBase(string_view& text, bool& is_block) {
  is_block = !absl::StartsWith(text, "::");
  if (!ConsumePrefix(&text, "{")) return TakeRoot(text);
  const std::optional<Lvalue> lvalue = TakeLvalue(text);
  return ConsumePrefix(&text, "}") ? lvalue : std::nullopt;
}

bool ReadIndex(string_view text, uint64_t& index) {
  return ConsumePrefix(&text, "[") && absl::ConsumeSuffix(&text, "]") &&
         absl::SimpleAtoi(text, &index);
}

class Reader {
 public:
  explicit Reader(const pb::InputModel& model) : model_(model) { inputs_.add_calls(); }

  absl::StatusOr<pb::Test> Run(const TestText& text) {
    SC_RETURN_IF_ERROR(MatchParameters(text));
    for (const TestText::Line& line : text.inputs) SC_RETURN_IF_ERROR(Input(*(line_ = &line)));
    const absl::StatusOr<Instance> instance = Instantiate(model_, inputs_);
    if (!instance.ok()) return absl::FailedPreconditionError(instance.status().message());
    is_exact_ &= AreSameInputs(model_, inputs_, instance->inputs);
    Renumber(*instance);
    for (const TestText::Line& line : text.results) SC_RETURN_IF_ERROR(Result(*(line_ = &line)));
    pb::Test test;
    test.set_language("c");
    test.set_inputs(instance->inputs.SerializeAsString());
    test.set_outcome(outcome_.SerializeAsString());
    return test;
  }

  bool is_exact() const { return is_exact_; }

 private:
  struct Block {
    uint32_t index = 0;
    uint32_t type = 0;  // Of its pointer.
  };

  absl::Status Malformed() const {
    return absl::InvalidArgumentError(StrCat(line_->number, ": cannot read ", Quoted(line_->text)));
  }

  absl::Status Misfit() const {
    return absl::FailedPreconditionError(Quoted(line_->text) + " does not fit the types any more");
  }

  const pb::Global* GlobalNamed(const std::string& name) const {
    const auto found = std::ranges::find(model_.globals(), name, &pb::Global::name);
    return found != model_.globals().end() ? &*found : nullptr;
  }

  // A parameter that has only been renamed is known by its position.
  absl::Status MatchParameters(const TestText& text) {
    std::vector<std::string> names;
    for (const TestText::Line& line : text.inputs) {
      line_ = &line;
      string_view rest = line.text;
      const std::optional<Lvalue> lvalue = TakeRoot(rest);
      if (!lvalue.has_value()) return Malformed();
      if (!lvalue->is_global && std::ranges::count(names, lvalue->root) == 0)
        names.push_back(lvalue->root);
    }
    const auto& parameters = model_.parameters();
    if (std::ssize(names) != parameters.size()) {
      return absl::FailedPreconditionError(StrCat("the number of parameters has gone from ",
                                                  names.size(), " to ", parameters.size()));
    }
    for (int i = 0; i < parameters.size(); ++i) {
      const auto same = std::ranges::find(parameters, names[i], &pb::Parameter::name);
      if (same == parameters.end() && std::ranges::count(names, parameters[i].name()) > 0) {
        return absl::FailedPreconditionError("there is no parameter " + Quoted(names[i]) + " now");
      }
      parameters_[names[i]] = same != parameters.end() ? &*same : &parameters[i];
    }
    return absl::OkStatus();
  }

  Lvalue Renamed(Lvalue lvalue) const {
    const auto found = parameters_.find(lvalue.root);
    if (!lvalue.is_global && found != parameters_.end()) lvalue.root = found->second->name();
    return lvalue;
  }

  const Block* FindBlock(const Lvalue& pointer) const {
    const auto found = blocks_.find(Renamed(pointer));
    return found != blocks_.end() ? &found->second : nullptr;
  }

  // The slots of the innermost block or variable that holds it, and its path there.
  std::pair<google::protobuf::RepeatedPtrField<pb::CInputs::Slot>*, std::string> Holder(
      const Lvalue& lvalue) {
    for (size_t end = lvalue.path.size();
         end > 0 && (end = lvalue.path.rfind('[', end - 1)) != std::string::npos;) {
      if (const Block* block =
              FindBlock({lvalue.is_global, lvalue.root, lvalue.path.substr(0, end)})) {
        return {inputs_.mutable_objects(static_cast<int>(block->index))->mutable_slots(),
                lvalue.path.substr(end)};
      }
    }
    auto& variables = lvalue.is_global ? *inputs_.mutable_globals()
                                       : *inputs_.mutable_calls(0)->mutable_arguments();
    const std::string name = Renamed(lvalue).root;
    const auto found = std::ranges::find(variables, name, &pb::CInputs::Variable::name);
    pb::CInputs::Variable& variable = found != variables.end() ? *found : *variables.Add();
    variable.set_name(name);
    return {variable.mutable_slots(), lvalue.path};
  }

  // Nothing if it is malformed. It has no target if that is not among the inputs.
  std::optional<Pointer> Address(string_view text) const {
    Pointer pointer;
    if (ConsumePrefix(&text, "function ")) {
      pointer.set_function(std::string(text));
      return pointer;
    }
    bool is_block = false;
    uint64_t offset = 0;
    const std::optional<Lvalue> base =
        ConsumePrefix(&text, "&") ? TakeBase(text, is_block) : std::nullopt;
    if (!base.has_value() || !ReadIndex(text, offset)) return std::nullopt;
    if (!is_block && GlobalNamed(base->root) != nullptr) pointer.set_global(base->root);
    if (is_block && FindBlock(*base) != nullptr) pointer.set_object(FindBlock(*base)->index);
    pointer.set_offset(offset);
    return pointer;
  }

  std::optional<Pointer> NewBlock(const Lvalue& owner, uint32_t type, string_view text) {
    pb::CInputs::Object object;
    uint64_t length = 0;
    if (const std::optional<std::string> string = TakeString(text);
        string.has_value() && text.empty()) {
      // If it is no longer taken for a string, it still needs its terminator.
      length = string->size() +
               (model_.types(static_cast<int>(type)).extent() == pb::Type::STRING ? 0 : 1);
      for (size_t i = 0; i < string->size(); ++i) {
        pb::CInputs::Slot& slot = *object.add_slots();
        slot.set_path(IndexPath("", i));
        slot.set_bits(string->substr(i, 1));
      }
    } else if (!ConsumePrefix(&text, "new") || !ReadIndex(text, length)) {
      return std::nullopt;
    }
    object.set_length(length);
    Pointer pointer;
    pointer.set_object(inputs_.objects_size());
    blocks_[Renamed(owner)] = {pointer.object(), type};
    *inputs_.add_objects() = std::move(object);
    return pointer;
  }

  // What the code no longer reads is left out, and retires no test: it may be the very regression.
  absl::Status Input(const TestText::Line& line) {
    string_view value = line.text;
    const Lvalue lvalue = *TakeLvalue(value);
    value = absl::StripAsciiWhitespace(value);
    if (!ConsumePrefix(&value, "=")) return Malformed();
    value = absl::StripAsciiWhitespace(value);
    const pb::Global* global = lvalue.is_global ? GlobalNamed(lvalue.root) : nullptr;
    is_exact_ &= !lvalue.is_global || global != nullptr;
    if (lvalue.is_global && global == nullptr) return absl::OkStatus();
    const Destination to =
        Follow(model_, global != nullptr ? global->type() : parameters_[lvalue.root]->type(), "",
               lvalue.path);
    if (to.kind == Kind::kMalformed) return Malformed();
    if (to.kind != Kind::kFound) {
      is_exact_ = false;
      const bool is_answer = global != nullptr && global->role() == pb::Global::ANSWERS;
      return to.kind == Kind::kUnseen || is_answer ? absl::OkStatus() : Misfit();
    }
    const pb::Type& type = model_.types(static_cast<int>(to.type));
    pb::CInputs::Slot slot;
    std::optional<Pointer> pointer = Address(value);
    if (!pointer.has_value()) pointer = NewBlock(lvalue, to.type, value);
    if (pointer.has_value() || value == "NULL") {
      if (type.kind() != pb::Type::POINTER) return Misfit();
      *slot.mutable_pointer() = pointer.value_or(Pointer());
    } else if (value != "{}") {
      const std::optional<std::string> bits = ScalarBits(type, value);
      if (!bits.has_value()) return LooksLikeScalar(value) ? Misfit() : Malformed();
      slot.set_bits(*bits);
    }
    const auto [slots, path] = Holder(lvalue);
    slot.set_path(path);
    if (!path.empty() || value != "{}") *slots->Add() = std::move(slot);
    return absl::OkStatus();
  }

  // Results name the blocks that the unit gives this test, which may be fewer than in the text.
  void Renumber(const Instance& instance) {
    blocks_.clear();
    std::vector<Lvalue> names;
    for (const Instance::Holder& holder : instance.holders) {
      const auto index = static_cast<int>(holder.index);
      if (holder.kind == Instance::Holder::Kind::kObject) {
        Lvalue name = names[holder.owner.holder];
        name.path += instance.at(holder.owner).path;
        blocks_[name] = {holder.index, holder.type};
        names.push_back(std::move(name));
      } else if (holder.kind == Instance::Holder::Kind::kGlobal) {
        names.push_back({true, model_.globals(index).name()});
      } else {
        names.push_back({false, model_.parameters(index).name()});
      }
    }
  }

  void Unplaced() { outcome_.add_checks()->set_text(line_->text); }

  absl::Status Check(string_view text) {
    pb::COutcome::Check check;
    pb::COutcome::Place& place = *check.mutable_place();
    const bool is_sign = ConsumePrefix(&text, kSignOpening);
    place.set_before(std::string(text.substr(0, text.find_first_not_of("(*"))));
    text.remove_prefix(place.before().size());
    bool is_block = false;
    const std::optional<Lvalue> base = TakeBase(text, is_block);
    place.set_after(std::string(TakeUntil(text, " ")));
    if (is_sign && !place.after().ends_with(')')) return Malformed();
    if (is_sign) place.mutable_after()->pop_back();
    const bool is_set = text == " != NULL";
    if (!base.has_value() || !(is_set || ConsumePrefix(&text, " == "))) return Malformed();

    Destination to = {Kind::kUnseen};
    const auto follow = [&](uint32_t root) {
      to = Follow(model_, root, place.before(), place.after());
    };
    if (is_block && base->root == "return") {
      place.set_result(true);
      follow(model_.result().type());
    } else if (const Block* block = is_block ? FindBlock(*base) : nullptr) {
      place.set_object(block->index);
      follow(block->type);
    } else if (const pb::Global* global = is_block ? nullptr : GlobalNamed(base->root)) {
      place.set_global(global->name());
      follow(global->type());
    }
    if (to.kind == Kind::kMalformed) return Malformed();
    if (to.kind == Kind::kMisfit) return Misfit();

    const pb::Type& type = model_.types(static_cast<int>(to.type));
    check.set_type(to.type);
    bool fits = type.kind() == pb::Type::POINTER;
    if (const std::optional<Pointer> pointer = Address(text)) {
      if (!pointer->has_object() && !pointer->has_global()) to.kind = Kind::kUnseen;
      *check.mutable_pointer() = *pointer;
    } else if (is_set || text == "NULL") {
      check.set_is_null(!is_set);
    } else if (const std::optional<std::string> string = TakeString(text)) {
      check.set_text(*string);
      fits |= type.kind() == pb::Type::ARRAY;
    } else if (const std::optional<std::string> bits = ScalarBits(type, text)) {
      check.set_bits(*bits);
      fits = true;
    } else if (LooksLikeScalar(text)) {
      // A narrower type that loses the value is a change of results.
      fits = IsScalar(type);
      to.kind = fits ? Kind::kUnseen : to.kind;
    } else {
      return Malformed();
    }
    if (to.kind == Kind::kFound && (!fits || (is_sign && !check.has_bits()))) return Misfit();
    if (is_sign) TakeSign(&place);
    to.kind == Kind::kFound ? outcome_.mutable_checks()->Add(std::move(check)) : Unplaced();
    return absl::OkStatus();
  }

  absl::Status Access(bool is_write, string_view text) {
    uint64_t address = 0;
    uint64_t value = 0;
    uint32_t size = 0;
    uint32_t count = 0;
    if (std::sscanf(std::string(text).c_str(), "%" SCNx64 ": %" SCNx64 ", size %u, times %u",
                    &address, &value, &size, &count) != 4) {
      return Malformed();
    }
    pb::COutcome::Access& access = *outcome_.add_accesses();
    access.set_address(address);
    access.set_value(value);
    access.set_size(size);
    access.set_count(count);
    access.set_is_write(is_write);
    return absl::OkStatus();
  }

  absl::Status Result(const TestText::Line& line) {
    string_view text = line.text;
    bool is_block = false;
    if (int status = 0; ConsumePrefix(&text, "exits with ")) {
      if (!absl::SimpleAtoi(text, &status)) return Malformed();
      outcome_.set_exit_status(status);
    } else if (text == "results vary") {
      outcome_.set_varies(true);
    } else if (text == "makes more calls") {
      outcome_.set_has_more_calls(true);
    } else if (text == "makes more accesses") {
      outcome_.set_has_more_accesses(true);
    } else if (ConsumePrefix(&text, "calls ")) {
      outcome_.add_calls(std::string(text));
    } else if (ConsumePrefix(&text, "frees ")) {
      const std::optional<Lvalue> base = TakeBase(text, is_block);
      if (!base.has_value()) return Malformed();
      FindBlock(*base) != nullptr ? outcome_.add_freed(FindBlock(*base)->index) : Unplaced();
    } else if (ConsumePrefix(&text, "reads ") || ConsumePrefix(&text, "writes ")) {
      return Access(line.text[0] == 'w', text);
    } else {
      return Check(text);
    }
    return absl::OkStatus();
  }

  const pb::InputModel& model_;
  const TestText::Line* line_ = nullptr;                    // That is being read.
  std::map<std::string, const pb::Parameter*> parameters_;  // By their names in the text.
  std::map<Lvalue, Block> blocks_;                          // By their first pointers.
  pb::CInputs inputs_;
  pb::COutcome outcome_;
  bool is_exact_ = true;
};

}  // namespace

absl::StatusOr<pb::Test> ReadCTest(const pb::InputModel& model, const TestText& text) {
  return Reader(model).Run(text);
}

bool ReadsCTestExactly(const pb::InputModel& model, const TestText& text) {
  Reader reader(model);
  return reader.Run(text).ok() && reader.is_exact();
}

}  // namespace seacoral
