#include "lib/c/unit/model_types.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/streams.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using Effect = PointerRule::Effect;

std::string Where(const PointerRule& rule) {
  return absl::StrCat("pointer-handling.", rule.key, ": ", Quoted(rule.text));
}

uint64_t Greatest(const Type& type, uint32_t width) {
  if (type.kind == Type::kBool) return 1;
  const uint64_t bits = (width > 0 ? width : 8 * type.size) - (type.is_signed ? 1 : 0);
  return bits >= 64 ? UINT64_MAX : (uint64_t{1} << bits) - 1;
}

uint64_t RoundUp(uint64_t size, uint64_t unit) { return (size + unit - 1) / unit * unit; }

std::string ElementCellOf(const std::string& cell) { return cell.empty() ? "" : ElementCell(cell); }

std::string NameOf(const Type& record) { return record.names.empty() ? "" : record.names[0]; }

std::vector<Sibling> MembersOf(const Linkage& linkage, Symbol record, const std::string& name) {
  std::vector<Sibling> members;
  for (const Type::Field& field : linkage.file(record).types[record.index].fields) {
    members.push_back({field.name, FieldCell(name, field.name), {record.file, field.type}});
  }
  return members;
}

}  // namespace

ModelTypes::ModelTypes(const Linkage& linkage, const Shapes& shapes, std::set<uint32_t> files,
                       PointerRules rules, InputModel* model)
    : linkage_(linkage),
      shapes_(shapes),
      files_(std::move(files)),
      rules_(std::move(rules.rules)),
      stated_lengths_(rules.lengths),
      model_(*model) {
  for (uint32_t i = 0; i < rules.lengths; ++i) model_.lengths.emplace_back().greatest = UINT64_MAX;
}

std::vector<uint32_t> ModelTypes::Add(const std::vector<Sibling>& siblings, bool obey_rules,
                                      std::vector<uint32_t>* lengths) {
  std::vector<Use> uses;
  for (const Sibling& variable : siblings) {
    Use& use = uses.emplace_back(Use{.cell = variable.cell});
    for (uint32_t i = 0; i < rules_.size() && obey_rules; ++i) {
      if (rules_[i].record.empty() && rules_[i].steps[0] == variable.name)
        use.cursors.emplace(i, 1);
    }
    if (obey_rules) names_.insert(variable.name);
  }
  const std::vector<uint32_t> linked = Link(siblings, /*are_members=*/false, &uses);
  if (lengths != nullptr) *lengths = linked;
  std::vector<uint32_t> types;
  types.reserve(siblings.size());
  for (size_t i = 0; i < siblings.size(); ++i) types.push_back(Import(siblings[i].type, uses[i]));
  return types;
}

uint32_t ModelTypes::Add(Symbol type, const std::string& cell) {
  return Import(type, {.cell = cell});
}

uint32_t ModelTypes::AddNew(Type type) {
  const auto [known, is_new] = made_.emplace(type, model_.types.size());
  if (is_new) model_.types.push_back(std::move(type));
  return known->second;
}

uint32_t ModelTypes::Integer(uint64_t size, bool is_signed) {
  return AddNew({.kind = Type::kInteger,
                 .spelling = {IntegerName(size, is_signed, model_.target) + " "},
                 .size = size,
                 .alignment = static_cast<uint32_t>(size),
                 .is_signed = is_signed,
                 .is_character = size == 1});
}

uint32_t ModelTypes::SmallNumber() {
  Type byte = model_.types[Integer(1, false)];
  byte.is_character = false;
  return AddNew(byte);
}

uint32_t ModelTypes::Bool() {
  return AddNew({.kind = Type::kBool, .spelling = {"_Bool "}, .size = 1, .alignment = 1});
}

uint32_t ModelTypes::ArrayOf(uint32_t element, uint64_t count) {
  const Type& each = model_.types[element];
  return AddNew(
      {.kind = Type::kArray,
       .spelling = {each.spelling.prefix, absl::StrCat("[", count, "]", each.spelling.suffix)},
       .size = count * each.size,
       .alignment = each.alignment,
       .element = element,
       .count = count});
}

void ModelTypes::AddField(Type* record, const std::string& name, uint32_t type) const {
  const Type& member = model_.types[type];
  const uint32_t alignment = std::max(member.alignment, 1U);
  uint64_t offset = 0;
  if (!record->fields.empty()) {
    const Type::Field& last = record->fields.back();
    offset = RoundUp((last.bit_offset / 8) + model_.types[last.type].size, alignment);
  }
  record->kind = Type::kStruct;
  record->alignment = std::max(record->alignment, alignment);
  record->size = RoundUp(offset + member.size, record->alignment);
  record->fields.push_back({.name = name, .type = type, .bit_offset = 8 * offset});
}

bool ModelTypes::IsStated(const Cursors& cursors) const {
  return std::ranges::any_of(cursors, [&](Cursor cursor) {
    const PointerRule& rule = rules_[cursor.first];
    // `T p[]` only says that it is an array.
    return NextStep(cursor) == nullptr && rule.effect != Effect::kNonNull &&
           !(rule.effect == Effect::kArray && rule.key.empty());
  });
}

uint32_t ModelTypes::AddLikelyLength(uint64_t greatest, uint64_t count) {
  model_.lengths.push_back({greatest, /*is_likely=*/true, count});
  return model_.lengths.size() - 1;
}

std::vector<uint32_t> ModelTypes::Link(std::vector<Sibling> siblings, bool are_members,
                                       std::vector<Use>* uses) {
  std::vector<Sibling> open;
  std::vector<Use*> open_uses;
  for (size_t i = 0; i < siblings.size(); ++i) {
    if (siblings[i].cell.empty() || IsStated((*uses)[i].cursors)) continue;
    open.push_back(std::move(siblings[i]));
    open_uses.push_back(&(*uses)[i]);
  }
  std::vector<uint32_t> lengths;
  for (const Range& range : shapes_.RangesOf(open, are_members)) {
    const uint32_t length = lengths.emplace_back(AddLikelyLength(
        range.size.has_value() ? Greatest(TypeOf(open[*range.size].type), 0) : UINT64_MAX, 0));
    const auto link = [&](const std::vector<size_t>& members, Type::Place place) {
      for (const size_t member : members) {
        open_uses[member]->likely_length = length;
        open_uses[member]->place = place;
      }
    };
    link(range.pointers, Type::kOwn);
    link(range.ends, Type::kEnd);
    link(range.cursors, Type::kInside);
    if (range.size.has_value()) link({*range.size}, Type::kOwn);
  }
  return lengths;
}

const std::string* ModelTypes::NextStep(Cursor cursor) const {
  const std::vector<std::string>& steps = rules_[cursor.first].steps;
  return cursor.second < steps.size() ? &steps[cursor.second] : nullptr;
}

ModelTypes::Cursors ModelTypes::IntoElements(const Cursors& cursors) const {
  Cursors inner;
  for (const Cursor& cursor : cursors) {
    if (const std::string* step = NextStep(cursor)) {
      inner.emplace(cursor.first, cursor.second + (*step == kElementStep ? 1 : 0));
    }
  }
  return inner;
}

ModelTypes::Cursors ModelTypes::IntoField(const Cursors& cursors, const std::string& name) const {
  Cursors inner;
  for (const Cursor& cursor : cursors) {
    const std::string* step = NextStep(cursor);
    if (step != nullptr && name.empty()) inner.insert(cursor);
    if (step != nullptr && *step == name) inner.emplace(cursor.first, cursor.second + 1);
  }
  return inner;
}

uint32_t ModelTypes::Import(Symbol source, Use use) {
  // Two pointers can only share a block if their elements have the same entry, so only a pointer
  // gets a separate entry for each cell.
  Symbol inner = source;
  while (TypeOf(inner).kind == Type::kArray) inner.index = TypeOf(inner).element;
  if (TypeOf(inner).kind != Type::kPointer) use.cell.clear();
  const auto [known, is_new] = imported_.emplace(std::pair(source, use), model_.types.size());
  if (!is_new) return known->second;
  origins_[known->second] = source;
  Type* type = &model_.types.emplace_back(TypeOf(source));
  type->prototype = {};
  for (const Cursor& cursor : use.cursors) {
    if (NextStep(cursor) == nullptr) Apply(cursor.first, type);
  }
  type->likely_length = use.likely_length;
  if (type->kind == Type::kPointer) ImportPointer(source, use, type);
  if (type->kind == Type::kArray) {
    type->element =
        Import({source.file, type->element}, {IntoElements(use.cursors), ElementCellOf(use.cell)});
  }
  if (IsRecord(*type)) ImportRecord(source, use.cursors, type);
  return known->second;
}

void ModelTypes::Apply(uint32_t index, Type* type) {
  const PointerRule& rule = rules_[index];
  if (rule.effect == Effect::kSize) {
    if (!IsInteger(*type)) {
      status_.Update(absl::InvalidArgumentError(Where(rule) + ": the size is not an integer"));
      return;
    }
    type->length = rule.length;
    model_.lengths[rule.length].greatest = Greatest(*type, 0);
    applied_.insert(index);
    return;
  }
  if (type->kind != Type::kPointer) return;
  applied_.insert(index);
  if (rule.effect == Effect::kNonNull) type->non_null = true;
  if (rule.effect == Effect::kString) type->extent = Type::kString;
  if (rule.effect == Effect::kSized) type->length = rule.length;
  if (rule.effect == Effect::kSized || rule.effect == Effect::kArray) {
    type->extent = Type::kSeveral;
  }
  if (rule.effect == Effect::kFixed) {
    type->extent = Type::kFixed;
    type->count = rule.count;
  }
}

std::optional<Symbol> ModelTypes::Completed(const Type& record) const {
  for (const uint32_t file : files_) {
    const std::vector<Type>& types = linkage_.file({file}).types;
    for (uint32_t i = 0; i < types.size() && !record.names.empty(); ++i) {
      if (IsRecord(types[i]) && IsNamed(types[i], record.names[0])) return Symbol{file, i};
    }
  }
  return std::nullopt;
}

void ModelTypes::Infer(const Use& use, const Type& element, Type* type) {
  if (use.cell.empty() || IsStated(use.cursors)) return;
  Shape shape = {Type::kSeveral};
  if (!type->likely_length.has_value()) shape = shapes_.ShapeOf(use.cell, *type, element);
  if (type->extent == Type::kSeveral && shape.extent == Type::kOne) return;
  type->is_inferred = shape.extent != Type::kOne;
  type->extent = shape.extent;
  type->likely_place = use.place;
  const uint64_t count = std::min<uint64_t>(shape.count, model_.array_length.limit());
  if (count > 0) type->likely_length = AddLikelyLength(UINT64_MAX, count);
}

void ModelTypes::ImportPointer(Symbol source, const Use& use, Type* type) {
  constexpr uint64_t kUnknownSize = 64;
  const Symbol declared = {source.file, type->element};
  const Type& pointee = TypeOf(declared);
  const bool is_void = pointee.kind == Type::kVoid;
  if (type->extent == Type::kString && !pointee.is_character && !is_void) {
    for (const Cursor& cursor : use.cursors) {
      if (rules_[cursor.first].effect != Effect::kString || NextStep(cursor) != nullptr) continue;
      status_.Update(absl::InvalidArgumentError(Where(rules_[cursor.first]) +
                                                " does not point to characters"));
    }
  }
  const bool is_file = is_void ? shapes_.IsCastToFile(use.cell)
                               : pointee.kind == Type::kOpaque && IsNamed(pointee, "FILE");
  if (is_file && HasStreams(model_.target) && !IsStated(use.cursors))
    return MakeStream(*this, model_, is_void ? "void " : "FILE ", *type);
  std::optional<Symbol> element = declared;
  if (is_void) {
    element = IsStated(use.cursors) ? std::nullopt : shapes_.CastOf(use.cell);
  } else if (pointee.kind == Type::kOpaque && pointee.size == 0) {
    element = Completed(pointee);
  } else if (pointee.kind == Type::kOpaque && pointee.spelling.prefix.empty()) {
    element.reset();
  } else if (pointee.size == 0) {
    type->extent = Type::kUnmodelled;
  }
  type->is_retyped = element != declared;
  if (element.has_value() && element->file != source.file) type->element_source = element->file;
  type->element = element.has_value()
                      ? Import(*element, {IntoElements(use.cursors), ElementCellOf(use.cell)})
                      : Integer(1, false);
  const Type& imported = model_.types[type->element];
  if (imported.kind == Type::kOpaque || (!element.has_value() && !is_void)) {
    type->is_blank = true;
    if (element.has_value() && imported.size > 0) Infer(use, imported, type);
    if (element.has_value() || IsStated(use.cursors)) return;
    type->extent = Type::kFixed;
    type->count = std::max(pointee.size, kUnknownSize);
    type->is_inferred = true;
  } else if (IsModelledPointer(*type)) {
    Infer(use, imported, type);
  }
}

// A copy of a struct with room for some elements of its flexible array member, if it has one.
uint32_t ModelTypes::Enlarged(uint32_t record) {
  const Type& plain = model_.types[record];
  if (plain.kind != Type::kStruct || plain.fields.empty()) return record;
  const Type::Field& last = plain.fields.back();
  const Type& array = model_.types[last.type];
  if (array.kind != Type::kArray || array.count > 0 || !origins_.contains(record)) return record;
  if (const auto known = enlarged_.find(record); known != enlarged_.end()) return known->second;

  const uint64_t room = IsScalar(model_.types[array.element]) ? 64 : 4;
  Type larger = plain;
  larger.is_enlarged = true;
  larger.fields.back().type = ArrayOf(array.element, room);
  larger.size =
      RoundUp((last.bit_offset / 8) + (room * model_.types[array.element].size), plain.alignment);
  const std::vector<Sibling> members = MembersOf(linkage_, OriginOf(record), NameOf(plain));
  std::optional<size_t> size = shapes_.SizeOf(members, members.size() - 1, /*are_members=*/true);
  Type integer = size.has_value() ? model_.types[plain.fields[*size].type] : Type();
  if (size.has_value() && IsPlainScalar(integer) && plain.fields[*size].bit_width == 0) {
    integer.likely_length = AddLikelyLength(room, 0);
    larger.own_lengths.push_back(*integer.likely_length);
    larger.fields[*size].type = AddNew(std::move(integer));
  }
  return enlarged_[record] = AddNew(std::move(larger));
}

void ModelTypes::ImportRecord(Symbol source, Cursors cursors, Type* type) {
  for (uint32_t i = 0; i < rules_.size(); ++i) {
    if (!rules_[i].record.empty() && IsNamed(*type, rules_[i].record)) cursors.emplace(i, 0);
  }
  // Each struct of this type has its own value of a length if all the paths of that size mapping go
  // through the struct, and not all into the same member.
  for (uint32_t length = 0; length < stated_lengths_; ++length) {
    std::set<std::string> ways;
    bool all_here = true;
    for (uint32_t i = 0; i < rules_.size(); ++i) {
      const bool is_mapping =
          rules_[i].effect == Effect::kSized || rules_[i].effect == Effect::kSize;
      if (!is_mapping || rules_[i].length != length) continue;
      const auto cursor = cursors.lower_bound({i, 0});
      const bool is_here =
          cursor != cursors.end() && cursor->first == i && NextStep(*cursor) != nullptr;
      if (is_here) ways.insert(*NextStep(*cursor));
      all_here &= is_here;
    }
    // An anonymous member is part of the struct that holds it.
    if (all_here && ways.size() > 1 && !holder_.has_value()) type->own_lengths.push_back(length);
  }
  const std::string name = holder_.value_or(NameOf(*type));
  std::vector<Sibling> members = MembersOf(linkage_, source, name);
  std::vector<Use> uses;
  for (uint32_t i = 0; i < type->fields.size(); ++i) {
    uses.push_back({IntoField(cursors, members[i].name), members[i].cell});
    if (type->kind == Type::kUnion || type->fields[i].bit_width > 0) members[i].cell.clear();
  }
  for (const uint32_t length : Link(members, /*are_members=*/true, &uses)) {
    type->own_lengths.push_back(length);
  }
  for (uint32_t i = 0; i < type->fields.size(); ++i) {
    Type::Field& field = type->fields[i];
    if (!field.name.empty()) names_.insert(field.name);
    const std::optional<std::string> outer =
        std::exchange(holder_, field.name.empty() ? std::optional(name) : std::nullopt);
    field.type = Import(members[i].type, uses[i]);
    holder_ = outer;
    const Type& member = model_.types[field.type];
    if (field.bit_width > 0 && member.length.has_value()) {
      model_.lengths[*member.length].greatest = Greatest(member, field.bit_width);
    }
  }
}

absl::Status ModelTypes::Finish(std::vector<Warning>* warnings) {
  std::set<uint32_t> with_pointer;
  std::set<uint32_t> with_size;
  for (uint32_t i = 0; i < rules_.size(); ++i) {
    const PointerRule& rule = rules_[i];
    if (applied_.contains(i)) {
      if (rule.effect == Effect::kSized) with_pointer.insert(rule.length);
      if (rule.effect == Effect::kSize) with_size.insert(rule.length);
      continue;
    }
    if (rule.key.empty()) continue;
    const auto unknown = std::ranges::find_if(rule.steps, [&](const std::string& step) {
      return step != kElementStep && !names_.contains(step);
    });
    warnings->push_back(
        {absl::StrCat(Where(rule), " matches no ",
                      rule.effect == Effect::kSize ? "size" : "pointer", " among the inputs"),
         unknown == rule.steps.end() ? "" : DidYouMean(*unknown, {names_.begin(), names_.end()})});
  }
  // NOLINTNEXTLINE(modernize-loop-convert): Enlarged adds types, which would break an iterator.
  for (uint32_t i = 0; i < model_.types.size(); ++i) {
    Type& type = model_.types[i];
    if (type.kind != Type::kPointer || type.extent != Type::kOne) continue;
    type.element = Enlarged(type.element);
  }
  // Drop a size mapping of which only the pointer or only the integer is among the inputs.
  for (Type& type : model_.types) {
    const bool is_whole =
        type.length && (*type.length >= stated_lengths_ ||
                        (with_pointer.contains(*type.length) && with_size.contains(*type.length)));
    if (!is_whole || type.extent == Type::kUnmodelled) type.length.reset();
  }
  return status_;
}

}  // namespace seacoral
