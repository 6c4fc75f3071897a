// Both conversions are one walk over the model that mirrors seacoral/plugin/draw.h. At each
// point where the harness would draw, it takes either the next flat bytes or what the test says.
#include "lib/c/unit/flat.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/instance.h"
#include "lib/c/unit/planned_calls.h"
#include "lib/c/unit/slot_table.h"
#include "lib/c/unit/types.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"
#include "seacoral/plugin/harness.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;
using Leaf = Instance::Leaf;
using Pointer = pb::CInputs::Pointer;
using Variables = google::protobuf::RepeatedPtrField<pb::CInputs::Variable>;

constexpr size_t kMaxFlatSize = limits::kInputMegabytes << 20;
constexpr uint64_t kMaxChoices = 65536;

const pb::CInputs::Variable* Find(const Variables& variables, const std::string& name) {
  const auto found = std::ranges::find(variables, name, &pb::CInputs::Variable::name);
  return found == variables.end() ? nullptr : &*found;
}

class Walk {
 public:
  // With no `test`, the answers come from `flat`.
  Walk(const pb::InputModel& model, const pb::CInputs* test, absl::string_view flat,
       std::set<uint32_t> departures = {})
      : model_(model), test_(test), flat_(flat), lengths_(model.lengths_size()) {
    instance_.departures = std::move(departures);
  }

  // The likely lengths that the test had to be bent to follow.
  const std::set<uint32_t>& conflicts() const { return conflicts_; }

  absl::StatusOr<Instance> Run() {
    DrawDepartures();
    for (const pb::Global& global : model_.globals()) {
      if (!global.is_target()) continue;
      const Target target = TargetOf(model_, global);
      shareable_.push_back({.type = target.type, .count = target.count});
      shareable_.back().name.set_global(global.name());
    }
    const pb::CInputs& test = test_ != nullptr ? *test_ : pb::CInputs::default_instance();
    const auto& call = test.calls().empty() ? pb::CInputs::Call::default_instance() : test.calls(0);
    const int set_up = FindGlobal(model_, pb::Global::SET_UP);
    if (set_up >= 0) Global(set_up, test);
    SC_RETURN_IF_ERROR(status_);
    const std::vector<PlannedCall> planned = PlannedCalls(model_, instance_);
    for (int i = 0; i < model_.parameters_size(); ++i) {
      const pb::Parameter& parameter = model_.parameters(i);
      if (IsBuilt(planned, i)) {
        instance_.holders.push_back({.index = static_cast<uint32_t>(i), .type = parameter.type()});
      } else {
        Variable(Holder::Kind::kParameter, i, parameter.type(),
                 Find(call.arguments(), parameter.name()));
      }
    }
    for (int i = 0; i < model_.globals_size(); ++i) {
      if (i != set_up) Global(i, test);
    }
    SC_RETURN_IF_ERROR(status_);
    LinkSizes(0, lengths_.size());
    WriteInputs();
    return std::move(instance_);
  }

 private:
  // Where a value lives.
  struct Position {
    size_t holder = 0;
    const SlotTable* slots = nullptr;
    std::string path;
    uint64_t bit_offset = 0;
    uint32_t bit_width = 0;
    bool is_const = false;
    uint32_t depth = 0;
  };

  struct Shareable {
    uint32_t type = 0;
    uint64_t count = 0;
    bool is_string = false;
    Pointer name;                   // In the instance.
    std::optional<uint32_t> given;  // Its number in the test.
  };

  struct Length {
    std::optional<uint64_t> value;
    std::optional<Instance::Reference> integer;
    std::vector<size_t> holders;
    std::optional<Pointer> block;    // Of the pointer drawn last, in the instance.
    const Pointer* given = nullptr;  // The same in the test.
  };

  void DrawDepartures() {
    if (std::ranges::none_of(model_.lengths(), &pb::InputModel::Length::is_likely)) return;
    const std::set<uint32_t> wanted = std::exchange(instance_.departures, {});
    if (Choose(kDepartureOdds, wanted.empty() ? 0 : kDepartureOdds - 1) != kDepartureOdds - 1)
      return;
    for (int i = 0; i < model_.lengths_size(); ++i) {
      if (model_.lengths(i).is_likely() && Choose(2, wanted.count(i)) == 1)
        instance_.departures.insert(i);
    }
  }

  bool Follows(const pb::Type& type) const {
    return type.has_likely_length() && !instance_.departures.contains(type.likely_length());
  }

  void Expect(const pb::Type& type, bool holds) {
    if (!holds && test_ != nullptr && Follows(type)) conflicts_.insert(type.likely_length());
  }

  void Global(int index, const pb::CInputs& test) {
    const pb::Global& global = model_.globals(index);
    const pb::CInputs::Variable* given = Find(test.globals(), global.name());
    if (!global.is_input() || (global.may_keep() && Choose(2, given != nullptr ? 1 : 0) == 0))
      return;
    Variable(Holder::Kind::kGlobal, index, global.type(), given);
  }

  void Fail(absl::string_view message) { status_.Update(absl::OutOfRangeError(message)); }

  std::string Draw(std::string wanted) {
    if (test_ == nullptr) {
      const absl::string_view given = flat_.substr(0, wanted.size());
      std::fill(std::ranges::copy(given, wanted.begin()).out, wanted.end(), '\0');
      flat_.remove_prefix(given.size());
    }
    instance_.flat += wanted;
    if (instance_.flat.size() > kMaxFlatSize) Fail("the inputs take more than 16 MB");
    return wanted;
  }

  uint64_t DrawNumber(size_t size, uint64_t wanted) {
    return absl::Int128Low64(ToInteger(Draw(FromInteger(wanted, size)), false));
  }

  uint64_t Choose(uint64_t count, uint64_t wanted) { return DrawNumber(2, wanted) % count; }

  uint64_t DrawLength(const pb::Type& type, bool of_string, uint64_t wanted) {
    Length* shared = type.has_length() ? &lengths_[type.length()] : nullptr;
    if (shared != nullptr && shared->value.has_value()) {
      Expect(type, wanted == *shared->value);
      return *shared->value;
    }
    Expect(type, shared == nullptr || wanted <= std::min(GreatestLength(model_, type.length()),
                                                         LimitOf(model_.array_length())));
    uint64_t length = DrawNumber(4, std::min<uint64_t>(wanted, UINT32_MAX));
    if (shared != nullptr && length > GreatestLength(model_, type.length())) {
      Fail("a length does not fit the integer that it is mapped to");
    }
    if (length > LimitOf(of_string ? model_.string_length() : model_.array_length())) {
      Fail(of_string ? "a string is past max-cstring-length"
                     : "an array is past max-ptr-array-length");
    }
    if (!status_.ok()) length = 0;
    if (shared != nullptr) shared->value = length;
    return length;
  }

  Instance::Reference Add(const Position& at, Leaf::Role role, uint32_t type,
                          std::string bits = "") {
    std::vector<Leaf>& leaves = instance_.holders[at.holder].leaves;
    leaves.push_back(
        {role, at.path, type, at.bit_offset, at.bit_width, at.is_const, std::move(bits)});
    return {at.holder, leaves.size() - 1};
  }

  Leaf& LeafAt(Instance::Reference leaf) {
    return instance_.holders[leaf.holder].leaves[leaf.leaf];
  }

  void Variable(Holder::Kind kind, uint32_t index, uint32_t type,
                const pb::CInputs::Variable* given) {
    const SlotTable slots = given != nullptr ? SlotTable(given->slots()) : SlotTable();
    instance_.holders.push_back({.kind = kind, .index = index, .type = type});
    Value(type, {.holder = instance_.holders.size() - 1, .slots = &slots});
  }

  void Value(uint32_t id, const Position& at) {
    const pb::Type& type = model_.types(id);
    if (!status_.ok()) return;
    if (IsScalar(type) && !type.has_length() && !Follows(type)) {
      Add(at, Leaf::Role::kScalar, id,
          Normalize(type, at.bit_width, Draw(at.slots->Scalar(at.path, type))));
    } else if (IsScalar(type)) {
      const pb::Type size = AsDrawn(model_, type, true);
      const uint64_t wanted = absl::Int128Low64(ToInteger(at.slots->Scalar(at.path, type), false));
      const uint64_t length = DrawLength(size, CountsCharacters(model_, size.length()), wanted);
      lengths_[size.length()].integer =
          Add(at, Leaf::Role::kSize, id, FromInteger(length, type.size()));
    } else if (type.kind() == pb::Type::POINTER) {
      const Instance::Reference leaf = Add(at, Leaf::Role::kPointer, id);
      const Pointer* given = at.slots->Pointer(at.path);
      if (!type.functions().empty()) {
        FunctionValue(type, given, leaf);
      } else if (Follows(type) && type.likely_place() != pb::Type::OWN) {
        PlaceValue(type, given, leaf);
      } else if (Follows(type)) {
        PointerValue(AsDrawn(model_, type, true), at, leaf);
        lengths_[type.likely_length()].block = LeafAt(leaf).target;
        lengths_[type.likely_length()].given = given;
      } else if (IsModelledPointer(type)) {
        PointerValue(type, at, leaf);
      }
    } else if (type.kind() == pb::Type::ARRAY && HasValues(model_, type)) {
      if (IsPlainScalar(model_.types(type.element()))) Add(at, Leaf::Role::kBlock, id);
      Elements(type.element(), type.count(), false, at);
    } else if (IsRecord(type)) {
      Record(id, at);
    }
  }

  void Elements(uint32_t id, uint64_t count, bool is_text, const Position& at) {
    const pb::Type& type = model_.types(id);
    if (count * type.size() > kMaxFlatSize) return Fail("an input takes more than 16 MB");
    const bool is_block = IsPlainScalar(type);
    const std::string block = is_block ? Draw(at.slots->Block(at.path, type, count)) : "";
    Position element = at;
    for (uint64_t i = 0; i < count && status_.ok(); ++i) {
      absl::string_view raw =
          is_block ? absl::string_view(block).substr(i * type.size(), type.size()) : "";
      if (is_text && IsZero(raw)) raw = "a";
      if (is_block && IsZero(raw)) continue;
      element.path = IndexPath(at.path, i);
      element.bit_offset = at.bit_offset + (8 * i * type.size());
      if (is_block) {
        Add(element, Leaf::Role::kScalar, id, Normalize(type, 0, raw));
      } else {
        Value(id, element);
      }
    }
  }

  void Member(const pb::Type::Field& field, Position at) {
    at.path = FieldPath(at.path, field);
    at.bit_offset += field.bit_offset();
    at.bit_width = field.bit_width();
    at.is_const |= field.is_const();
    Value(field.type(), at);
  }

  void Record(uint32_t id, const Position& at) {
    const pb::Type& type = model_.types(id);
    std::map<uint32_t, Length> outer;
    for (const uint32_t length : type.own_lengths()) {
      outer[length] = std::exchange(lengths_[length], {});
    }
    if (type.kind() == pb::Type::STRUCT) {
      for (const pb::Type::Field& field : type.fields()) Member(field, at);
    } else if (HasValues(model_, type)) {
      const uint32_t member =
          Choose(type.fields_size(), at.slots->ActiveMember(model_, at.path, type));
      LeafAt(Add(at, Leaf::Role::kUnion, id)).member = member;
      Member(type.fields(member), at);
    }
    for (auto& [length, saved] : outer) {
      LinkSizes(length, length + 1);
      lengths_[length] = std::move(saved);
    }
  }

  void LinkSizes(size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      for (const size_t holder : lengths_[i].holders) {
        instance_.holders[holder].size = lengths_[i].integer;
      }
    }
  }

  std::vector<const Shareable*> Candidates(const pb::Type& pointer) const {
    std::vector<const Shareable*> candidates;
    for (const Shareable& object : shareable_) {
      if (object.type == pointer.element() && object.count > 0 &&
          object.is_string == (pointer.extent() == pb::Type::STRING)) {
        candidates.push_back(&object);
      }
    }
    return candidates;
  }

  // Which candidate the test's pointer names; their count if none.
  static size_t Named(const std::vector<const Shareable*>& candidates, const Pointer* given) {
    const auto is_named = [&](const Shareable* object) {
      if (given == nullptr) return false;
      return given->has_global() ? object->name.global() == given->global()
                                 : object->given == given->object();
    };
    return std::ranges::find_if(candidates, is_named) - candidates.begin();
  }

  std::optional<Pointer> Shared(const pb::Type& type, const Pointer* given) {
    const std::vector<const Shareable*> candidates = Candidates(type);
    if (candidates.empty()) return std::nullopt;
    const Shareable& object = *candidates[Choose(candidates.size(), Named(candidates, given))];
    const uint64_t places = object.count + (type.extent() == pb::Type::SEVERAL ? 1 : 0);
    const uint64_t offset =
        Choose(std::min(places, kMaxChoices), given != nullptr ? given->offset() : 0);
    const uint64_t left = object.count - offset - (object.is_string ? 1 : 0);
    if (type.extent() == pb::Type::FIXED && left < type.count()) return std::nullopt;
    if (type.has_length()) {
      std::optional<uint64_t>& length = lengths_[type.length()].value;
      if (length ? left != *length : left > GreatestLength(model_, type.length())) {
        return std::nullopt;
      }
      length = left;
    }
    Pointer pointer = object.name;
    pointer.set_offset(offset);
    return pointer;
  }

  const pb::CInputs::Object& ObjectOf(const Pointer* given) const {
    const bool exists = given != nullptr && given->has_object() &&
                        given->object() < static_cast<uint32_t>(test_->objects_size());
    return exists ? test_->objects(given->object()) : pb::CInputs::Object::default_instance();
  }

  sc_pointer_choice WantedChoice(const pb::Type& type, const Pointer* given) const {
    if (given == nullptr) return SC_NULL;
    const std::vector<const Shareable*> candidates = Candidates(type);
    if (Named(candidates, given) < candidates.size()) return SC_SHARED;
    return given->has_object() && ObjectOf(given).length() == 0 ? SC_EMPTY : SC_FRESH;
  }

  void FunctionValue(const pb::Type& type, const Pointer* given, Instance::Reference leaf) {
    const auto& functions = type.functions();
    const auto named = std::ranges::find(functions, given != nullptr ? given->function() : "",
                                         &pb::Type::Function::name);
    const uint64_t choice =
        Choose(functions.size() + 1, named == functions.end() ? 0 : named - functions.begin() + 1);
    if (choice > 0) LeafAt(leaf).target.emplace().set_function(functions[choice - 1].name());
  }

  void PlaceValue(const pb::Type& type, const Pointer* given, Instance::Reference leaf) {
    const Length& length = lengths_[type.likely_length()];
    LeafAt(leaf).follows = true;
    if (!length.block.has_value()) return Expect(type, given == nullptr);
    const uint64_t count = length.value.value_or(0);
    const uint64_t wanted = given != nullptr ? given->offset() - length.block->offset() : 0;
    const uint64_t offset =
        type.likely_place() == pb::Type::END ? count : Choose(count + 1, std::min(wanted, count));
    Expect(type, given != nullptr && length.given != nullptr &&
                     given->object() == length.given->object() &&
                     given->global() == length.given->global() && wanted == offset);
    LeafAt(leaf).target = length.block;
    LeafAt(leaf).target->set_offset(length.block->offset() + offset);
  }

  // `type` is as it is drawn.
  void PointerValue(const pb::Type& type, const Position& at, Instance::Reference leaf) {
    const Pointer* given = at.slots->Pointer(at.path);
    Length* length = type.has_length() ? &lengths_[type.length()] : nullptr;
    const bool non_null = type.non_null() || (length != nullptr && length->value.value_or(0) > 0);
    const uint64_t choice = DrawNumber(1, WantedChoice(type, given)) % 4;
    Expect(type, given != nullptr || type.non_null() || !non_null);
    if (choice == SC_NULL && !non_null) {
      if (length != nullptr) length->value = 0;
      return;
    }
    if (choice == SC_SHARED) LeafAt(leaf).target = Shared(type, given);
    const bool is_shared = LeafAt(leaf).target.has_value();
    // A place at the very end of a block is only drawn for an array of any length.
    Expect(type, choice != SC_SHARED || (is_shared && given != nullptr &&
                                         LeafAt(leaf).target->offset() == given->offset()));
    if ((!is_shared || !non_null) && at.depth >= LimitOf(model_.depth())) {
      return Fail("a pointer is past max-non-nil-ptr-depth");
    }
    if (!is_shared) FreshObject(type, given, choice == SC_EMPTY, at.depth, leaf);
  }

  void FreshObject(const pb::Type& type, const Pointer* given, bool wants_empty, uint32_t depth,
                   Instance::Reference owner) {
    const uint32_t id = LeafAt(owner).type;
    const pb::CInputs::Object& source = ObjectOf(given);
    const bool is_string = type.extent() == pb::Type::STRING;
    uint64_t count = wants_empty && model_.empty_blocks() ? 0 : 1;
    if (type.extent() == pb::Type::FIXED) count = type.count();
    if (type.extent() == pb::Type::SEVERAL || is_string) {
      count = DrawLength(type, is_string, source.length());
    }
    Expect(type, given == nullptr || count == source.length());
    if (shareable_.size() == SC_MAX_OBJECTS) return Fail("the inputs have too many objects");

    const auto index = static_cast<uint32_t>(instance_.objects.size());
    const size_t holder = instance_.holders.size();
    instance_.objects.push_back(holder);
    instance_.holders.push_back({.kind = Holder::Kind::kObject,
                                 .index = index,
                                 .type = id,
                                 .length = count,
                                 .owner = owner});
    if (type.has_length()) lengths_[type.length()].holders.push_back(holder);
    Shareable object = {type.element(), count + (is_string ? 1 : 0), is_string};
    object.name.set_object(index);
    if (given != nullptr && given->has_object()) object.given = given->object();
    LeafAt(owner).target = object.name;
    LeafAt(owner).owns = true;
    shareable_.push_back(std::move(object));

    if (type.is_blank()) return;
    const SlotTable slots(source.slots());
    Elements(type.element(), count, is_string,
             {.holder = holder, .slots = &slots, .depth = depth + 1});
  }

  void WriteInputs() {
    pb::CInputs& inputs = instance_.inputs;
    pb::CInputs::Call* call = inputs.add_calls();
    for (const Holder& holder : instance_.holders) {
      if (holder.kind == Holder::Kind::kObject) inputs.add_objects()->set_length(holder.length);
      if (holder.kind == Holder::Kind::kParameter) {
        call->add_arguments()->set_name(model_.parameters(holder.index).name());
      }
      auto* slots = SlotsOf(model_, holder, &inputs);
      // A union is taken to hold its first member unless a slot names another, even with a zero.
      uint64_t union_end = 0;
      for (const Leaf& leaf : holder.leaves) {
        if (leaf.role == Leaf::Role::kUnion) {
          if (leaf.member > 0) union_end = leaf.bit_offset + (8 * model_.types(leaf.type).size());
          continue;
        }
        const bool names_member = leaf.bit_offset < std::exchange(union_end, 0);
        if (!names_member && !leaf.target.has_value() && IsZero(leaf.bits)) continue;
        pb::CInputs::Slot* slot = slots->Add();
        slot->set_path(leaf.path);
        if (leaf.target.has_value()) {
          *slot->mutable_pointer() = *leaf.target;
        } else {
          slot->set_bits(leaf.bits);
        }
      }
    }
  }

  const pb::InputModel& model_;
  const pb::CInputs* test_;
  absl::string_view flat_;
  std::vector<Length> lengths_;
  std::vector<Shareable> shareable_;
  Instance instance_;
  std::set<uint32_t> conflicts_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Instance> Instantiate(const pb::InputModel& model, const pb::CInputs& inputs) {
  std::set<uint32_t> all;
  for (int i = 0; i < model.lengths_size(); ++i) all.insert(i);
  return Instantiate(model, inputs, all);
}

absl::StatusOr<Instance> Instantiate(const pb::InputModel& model, const pb::CInputs& inputs,
                                     const std::set<uint32_t>& may_depart) {
  for (std::set<uint32_t> departures;;) {
    Walk walk(model, &inputs, "", departures);
    absl::StatusOr<Instance> instance = walk.Run();
    const size_t before = departures.size();
    std::ranges::set_intersection(walk.conflicts(), may_depart,
                                  std::inserter(departures, departures.end()));
    if (departures.size() == before) return instance;
  }
}

absl::StatusOr<Instance> InstantiateFlat(const pb::InputModel& model, absl::string_view flat) {
  return Walk(model, nullptr, flat).Run();
}

absl::StatusOr<pb::CInputs> FromFlat(const pb::InputModel& model, absl::string_view flat) {
  SC_ASSIGN_OR_RETURN(Instance instance, InstantiateFlat(model, flat));
  return std::move(instance.inputs);
}

absl::StatusOr<std::string> ToFlat(const pb::InputModel& model, const pb::CInputs& inputs) {
  SC_ASSIGN_OR_RETURN(Instance instance, Instantiate(model, inputs));
  return std::move(instance.flat);
}

}  // namespace seacoral
