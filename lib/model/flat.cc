#include "seacoral/model/flat.h"

#include <algorithm>
#include <map>
#include <utility>

#include "lib/support/limits.h"
#include "lib/support/status.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/draw_order.h"
#include "seacoral/model/wire.h"
#include "seacoral/plugin/harness.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;
using Role = Instance::Leaf::Role;

constexpr size_t kMaxFlatSize = limits::kInputMegabytes << 20;
constexpr uint64_t kMaxChoices = 65536;

// At each point where the harness would draw, this takes the next flat bytes or what the test says.
class FlatCodec : public DrawOrder {
 public:
  // With no `test`, the answers come from `flat`.
  FlatCodec(const InputModel& model, const TestInputs* test, absl::string_view flat,
            std::set<uint32_t> departures = {})
      : DrawOrder(model), test_(test), flat_(flat), lengths_(model.lengths.size()) {
    instance_.departures = std::move(departures);
  }

  // The likely lengths that the test had to be changed to follow.
  const std::set<uint32_t>& conflicts() const { return conflicts_; }

  absl::StatusOr<Instance> Run() {
    DrawInputs();
    SC_RETURN_IF_ERROR(status_);
    for (const Length& length : lengths_) LinkSize(length);
    for (const Holder& holder : instance_.holders) WriteValue(holder);
    return std::move(instance_);
  }

 private:
  // The holder that is being drawn.
  struct Current {
    size_t holder = 0;
    const Value* given = nullptr;
    uint32_t depth = 0;
  };

  // Something that a later pointer may point into.
  struct Shareable {
    Pointees pointees;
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

  void Visit(const Part& part) override {
    if (status_.ok()) Walk::Visit(part);
  }

  void DrawDepartures(const std::vector<uint32_t>& lengths) override {
    const std::set<uint32_t> wanted = std::exchange(instance_.departures, {});
    if (Choose(kDepartureOdds, wanted.empty() ? 0 : kDepartureOdds - 1) != kDepartureOdds - 1)
      return;
    for (const uint32_t length : lengths) {
      if (Choose(2, wanted.count(length)) == 1) instance_.departures.insert(length);
    }
  }

  void IfDeparts(uint32_t length, Then departing, Then following) override {
    instance_.departures.contains(length) ? departing() : following();
  }

  void AddTarget(const Global& global) override {
    shareable_.push_back({PointeesIn(model_, global), false, {Pointer::kGlobal, 0, global.name}});
  }

  void DrawParameter(uint32_t index) override {
    if (!status_.ok()) return;
    const Parameter& parameter = model_.parameters[index];
    const bool is_built =
        std::ranges::any_of(PlannedCalls(model_, instance_), [&](const PlannedCall& planned) {
          return planned.call->makes_object && planned.call->object == index;
        });
    Begin({Holder::Kind::kParameter, index, parameter.type},
          test_ != nullptr ? test_->arguments.Find(Path().Member(parameter.name)) : nullptr, 0);
    if (!is_built) Visit({parameter.type});
  }

  void DrawGlobal(uint32_t index) override {
    const Global& global = model_.globals[index];
    const Value* given =
        test_ != nullptr ? test_->globals.Find(Path().Member(global.name)) : nullptr;
    if (global.may_keep && Choose(2, given != nullptr ? 1 : 0) == 0) return;
    Begin({Holder::Kind::kGlobal, index, global.type}, given, 0);
    Visit({global.type});
  }

  void DrawScalar(const Part& part) override {
    Add(part, Role::kScalar, Normalize(TypeOf(part), part.bit_width, Draw(GivenBits(part))));
  }

  void DrawScalars(const Part& whole, uint64_t count, bool is_text) override {
    const Type& type = ElementTypeOf(whole);
    if (TypeOf(whole).kind == Type::kArray) Add(whole, Role::kBlock);
    if (!Fits(whole, count)) return;
    std::string block(count * type.size, '\0');
    if (const Value* given = Given(whole.path)) {
      for (const Value& element : given->parts) {
        if (element.step.kind != Path::Step::kIndex || element.step.index >= count) continue;
        block.replace(element.step.index * type.size, type.size,
                      Normalize(type, 0, element.bits.value_or("")));
      }
    }
    block = Draw(std::move(block));
    for (uint64_t i = 0; i < count && status_.ok(); ++i) {
      const absl::string_view raw = absl::string_view(block).substr(i * type.size, type.size);
      if (!IsZero(raw) || is_text)
        Add(Element(whole, i), Role::kScalar, Normalize(type, 0, IsZero(raw) ? "a" : raw));
    }
  }

  void DrawEachElement(const Part& whole, uint64_t count) override {
    for (uint64_t i = 0; i < count && Fits(whole, count); ++i) Visit(Element(whole, i));
  }

  void DrawSize(const Part& part, uint32_t length) override {
    const uint64_t wanted = absl::Int128Low64(ToInteger(GivenBits(part), false));
    const uint64_t value =
        DrawLength(TypeOf(part), length, CountsCharacters(model_, length), wanted);
    lengths_[length].integer = Add(part, Role::kSize, FromInteger(value, TypeOf(part).size));
  }

  void DrawFunction(const Part& part) override {
    const std::vector<Type::Function>& functions = TypeOf(part).functions;
    const Pointer* given = GivenPointer(part);
    const auto named = std::ranges::find(
        functions, given != nullptr && given->kind == Pointer::kFunction ? given->name : "",
        &Type::Function::name);
    const uint64_t choice =
        Choose(functions.size() + 1, named == functions.end() ? 0 : named - functions.begin() + 1);
    Instance::Leaf& leaf = LeafAt(Add(part, Role::kPointer));
    if (choice > 0 || TypeOf(part).non_null)
      leaf.target = {Pointer::kFunction, 0, functions[std::max<uint64_t>(choice, 1) - 1].name};
  }

  void DrawPlace(const Part& part) override {
    const Type& type = TypeOf(part);
    const Pointer* given = GivenPointer(part);
    const Length& length = lengths_[*type.likely_length];
    Instance::Leaf& leaf = LeafAt(Add(part, Role::kPointer));
    leaf.follows = true;
    if (!length.block) return Expect(type, given == nullptr);
    const uint64_t count = length.value.value_or(0);
    const uint64_t wanted = given != nullptr ? given->offset - length.block->offset : 0;
    const uint64_t offset =
        type.likely_place == Type::kEnd ? count : Choose(count + 1, std::min(wanted, count));
    Expect(type, given != nullptr && length.given != nullptr &&
                     given->object == length.given->object && given->name == length.given->name &&
                     wanted == offset);
    leaf.target = length.block;
    leaf.target->offset += offset;
  }

  void DrawPointer(const Part& part, const Type& type, bool follows) override {
    const Pointer* given = GivenPointer(part);
    const Instance::Reference leaf = Add(part, Role::kPointer);
    DrawTarget(type, given, leaf);
    if (!follows) return;
    lengths_[*type.likely_length].block = LeafAt(leaf).target;
    lengths_[*type.likely_length].given = given;
  }

  void DrawUnion(const Part& part) override {
    const std::vector<Type::Field>& fields = TypeOf(part).fields;
    const auto mentioned = std::ranges::find_if(
        fields, [&](const Type::Field& field) { return Mentions(part.path, field); });
    const uint32_t member =
        Choose(fields.size(), mentioned != fields.end() ? mentioned - fields.begin() : 0);
    LeafAt(Add(part, Role::kUnion)).member = member;
    DrawMember(part, fields[member]);
  }

  void WithOwnLengths(const Type& record, Then members) override {
    std::map<uint32_t, Length> outer;
    for (const uint32_t length : record.own_lengths)
      outer[length] = std::exchange(lengths_[length], {});
    members();
    for (auto& [length, saved] : outer) LinkSize(std::exchange(lengths_[length], std::move(saved)));
  }

  void LeaveZero(const Part& part) override {
    if (TypeOf(part).kind == Type::kPointer) Add(part, Role::kPointer);
  }

  const Value* Given(const Path& path) const {
    return current_.given != nullptr ? current_.given->Find(path) : nullptr;
  }

  std::string GivenBits(const Part& part) const {
    const Value* given = Given(part.path);
    return Normalize(TypeOf(part), 0, given != nullptr ? given->bits.value_or("") : "");
  }

  const Pointer* GivenPointer(const Part& part) const {
    const Value* given = Given(part.path);
    return given != nullptr && given->pointer ? &*given->pointer : nullptr;
  }

  const TestInputs::Object& GivenObject(const Pointer* given) const {
    const bool exists = given != nullptr && given->kind == Pointer::kObject &&
                        given->object < test_->objects.size();
    return exists ? test_->objects[given->object] : no_object_;
  }

  bool Mentions(const Path& record, const Type::Field& field) const {
    if (!field.name.empty()) return Given(record.Member(field.name)) != nullptr;
    return std::ranges::any_of(model_.types[field.type].fields,
                               [&](const Type::Field& inner) { return Mentions(record, inner); });
  }

  // Notes a conflict if the test disagrees with a likely length that it is meant to follow.
  void Expect(const Type& type, bool holds) {
    if (holds || test_ == nullptr || !type.likely_length ||
        instance_.departures.contains(*type.likely_length))
      return;
    conflicts_.insert(*type.likely_length);
  }

  void Fail(absl::string_view message) { status_.Update(absl::OutOfRangeError(message)); }

  bool Fits(const Part& whole, uint64_t count) {
    if (count * ElementTypeOf(whole).size > kMaxFlatSize) Fail("an input takes more than 16 MB");
    return status_.ok();
  }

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

  uint64_t DrawLength(const Type& type, std::optional<uint32_t> shared, bool of_string,
                      uint64_t wanted) {
    if (shared && lengths_[*shared].value) {
      Expect(type, wanted == *lengths_[*shared].value);
      return *lengths_[*shared].value;
    }
    Expect(type, !shared || wanted <= std::min(GreatestLength(model_, *shared),
                                               model_.array_length.limit()));
    uint64_t length = DrawNumber(4, std::min<uint64_t>(wanted, UINT32_MAX));
    if (shared && length > GreatestLength(model_, *shared))
      Fail("a length does not fit the integer that it is mapped to");
    if (length > (of_string ? model_.string_length : model_.array_length).limit()) {
      Fail(of_string ? "a string is past max-cstring-length"
                     : "an array is past max-ptr-array-length");
    }
    if (!status_.ok()) length = 0;
    if (shared) lengths_[*shared].value = length;
    return length;
  }

  std::vector<const Shareable*> Candidates(const Type& pointer) const {
    std::vector<const Shareable*> candidates;
    for (const Shareable& object : shareable_) {
      if (object.pointees.type == pointer.element && object.pointees.count > 0 &&
          object.is_string == (pointer.extent == Type::kString)) {
        candidates.push_back(&object);
      }
    }
    return candidates;
  }

  // Which candidate the test's pointer names; their count if none.
  static size_t Named(const std::vector<const Shareable*>& candidates, const Pointer* given) {
    const auto is_named = [&](const Shareable* object) {
      return given != nullptr && (given->kind == Pointer::kGlobal ? object->name.name == given->name
                                                                  : object->given == given->object);
    };
    return std::ranges::find_if(candidates, is_named) - candidates.begin();
  }

  std::optional<Pointer> DrawShared(const Type& type, const Pointer* given) {
    const std::vector<const Shareable*> candidates = Candidates(type);
    if (candidates.empty()) return std::nullopt;
    const Shareable& object = *candidates[Choose(candidates.size(), Named(candidates, given))];
    const uint64_t places = object.pointees.count + (type.extent == Type::kSeveral ? 1 : 0);
    Pointer pointer = object.name;
    pointer.offset = Choose(std::min(places, kMaxChoices), given != nullptr ? given->offset : 0);
    const uint64_t left = object.pointees.count - pointer.offset - (object.is_string ? 1 : 0);
    if (type.extent == Type::kFixed && left < type.count) return std::nullopt;
    if (type.length) {
      std::optional<uint64_t>& length = lengths_[*type.length].value;
      if (length ? left != *length : left > GreatestLength(model_, *type.length))
        return std::nullopt;
      length = left;
    }
    return pointer;
  }

  sc_pointer_choice WantedChoice(const Type& type, const Pointer* given) const {
    if (given == nullptr) return SC_NULL;
    const std::vector<const Shareable*> candidates = Candidates(type);
    if (Named(candidates, given) < candidates.size()) return SC_SHARED;
    return given->kind == Pointer::kObject && GivenObject(given).length == 0 ? SC_EMPTY : SC_FRESH;
  }

  void DrawTarget(const Type& type, const Pointer* given, Instance::Reference leaf) {
    Length* length = type.length ? &lengths_[*type.length] : nullptr;
    const bool non_null = type.non_null || (length != nullptr && length->value.value_or(0) > 0);
    const uint64_t choice = DrawNumber(1, WantedChoice(type, given)) % 4;
    Expect(type, given != nullptr || type.non_null || !non_null);
    if (choice == SC_NULL && !non_null) {
      if (length != nullptr) length->value = 0;
      return;
    }
    if (choice == SC_SHARED) LeafAt(leaf).target = DrawShared(type, given);
    const bool is_shared = LeafAt(leaf).target.has_value();
    // A place at the very end of a block is only drawn for an array of any length.
    Expect(type, choice != SC_SHARED || (is_shared && given != nullptr &&
                                         LeafAt(leaf).target->offset == given->offset));
    if ((!is_shared || !non_null) && current_.depth >= model_.depth.limit())
      return Fail("a pointer is past max-non-nil-ptr-depth");
    if (!is_shared) DrawFresh(type, given, choice == SC_EMPTY, leaf);
  }

  void DrawFresh(const Type& type, const Pointer* given, bool wants_empty,
                 Instance::Reference owner) {
    const TestInputs::Object& source = GivenObject(given);
    const bool is_string = type.extent == Type::kString;
    uint64_t count = wants_empty && model_.empty_blocks ? 0 : 1;
    if (type.extent == Type::kFixed) count = type.count;
    if (type.extent == Type::kSeveral || is_string)
      count = DrawLength(type, type.length, is_string, source.length);
    Expect(type, given == nullptr || count == source.length);
    if (shareable_.size() == SC_MAX_OBJECTS) return Fail("the inputs have too many objects");

    const Pointer name = instance_.inputs.AddObject(count);
    const uint32_t id = LeafAt(owner).type;
    const Current outer = current_;
    Begin({Holder::Kind::kObject, name.object, id, {}, count, owner}, &source.value,
          outer.depth + 1);
    instance_.objects.push_back(current_.holder);
    if (type.length) lengths_[*type.length].holders.push_back(current_.holder);
    shareable_.push_back({{type.element, count + (is_string ? 1 : 0)}, is_string, name});
    if (given != nullptr && given->kind == Pointer::kObject)
      shareable_.back().given = given->object;
    LeafAt(owner).target = name;
    LeafAt(owner).owns = true;
    if (!type.is_blank) DrawElements({id}, type, count);
    current_ = outer;
  }

  void Begin(Holder holder, const Value* given, uint32_t depth) {
    current_ = {instance_.holders.size(), given, depth};
    instance_.holders.push_back(std::move(holder));
  }

  Instance::Reference Add(const Part& part, Role role, std::string bits = "") {
    std::vector<Instance::Leaf>& leaves = instance_.holders[current_.holder].leaves;
    leaves.push_back({part, role, std::move(bits)});
    return {current_.holder, leaves.size() - 1};
  }

  Instance::Leaf& LeafAt(Instance::Reference leaf) {
    return instance_.holders[leaf.holder].leaves[leaf.leaf];
  }

  void LinkSize(const Length& length) {
    for (const size_t holder : length.holders) instance_.holders[holder].size = length.integer;
  }

  void WriteValue(const Holder& holder) {
    Value& value = ValueOf(model_, holder, instance_.inputs);
    // A union is taken to hold its first member unless another is mentioned, even as a zero.
    uint64_t union_end = 0;
    for (const Instance::Leaf& leaf : holder.leaves) {
      if (leaf.role == Role::kUnion) {
        if (leaf.member > 0) union_end = leaf.bit_offset + (8 * TypeOf(leaf).size);
        continue;
      }
      const bool names_member = leaf.bit_offset < std::exchange(union_end, 0);
      if (leaf.target) {
        value.SetPointer(leaf.path, *leaf.target);
      } else if (names_member || !IsZero(leaf.bits)) {
        value.SetBits(leaf.path, leaf.bits);
      }
    }
  }

  const TestInputs* test_;
  const TestInputs::Object no_object_ = {};
  absl::string_view flat_;
  std::vector<Length> lengths_;
  std::vector<Shareable> shareable_;
  Current current_;
  Instance instance_;
  std::set<uint32_t> conflicts_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Instance> Instantiate(const InputModel& model, const TestInputs& inputs) {
  std::set<uint32_t> all;
  for (uint32_t i = 0; i < model.lengths.size(); ++i) all.insert(i);
  return Instantiate(model, inputs, all);
}

absl::StatusOr<Instance> Instantiate(const InputModel& model, const TestInputs& inputs,
                                     const std::set<uint32_t>& may_depart) {
  for (std::set<uint32_t> departures;;) {
    FlatCodec codec(model, &inputs, "", departures);
    absl::StatusOr<Instance> instance = codec.Run();
    const size_t before = departures.size();
    std::ranges::set_intersection(codec.conflicts(), may_depart,
                                  std::inserter(departures, departures.end()));
    if (departures.size() == before) return instance;
  }
}

absl::StatusOr<Instance> InstantiateStored(const InputModel& model, absl::string_view stored) {
  SC_ASSIGN_OR_RETURN(const TestInputs inputs, ParseInputs(stored));
  return Instantiate(model, inputs);
}

absl::StatusOr<Instance> InstantiateFlat(const InputModel& model, absl::string_view flat) {
  return FlatCodec(model, nullptr, flat).Run();
}

}  // namespace seacoral
