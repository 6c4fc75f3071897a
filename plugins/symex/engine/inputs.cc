#include "engine/inputs.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/strings/str_cat.h"

namespace seacoral::symex {

Inputs::Inputs(const InputModel& model, const Code& code, Terms* terms, Variables* variables)
    : model_(model), terms_(*terms), variables_(*variables) {
  for (const Parameter& parameter : model.parameters) {
    inputs_[next_] = {
        .id = next_, .index = next_ - kFirstInput, .type = parameter.type, .name = parameter.name};
    ++next_;
  }
  for (uint32_t i = 0; i < code.globals.size(); ++i) {
    const Global& global = model.globals[i];
    const ObjectId id = code.globals[i];
    if (!global.is_input || id == 0) continue;
    inputs_[id] = {.kind = Input::Kind::kGlobal,
                   .id = id,
                   .index = i,
                   .type = global.type,
                   .name = global.identifier};
  }
}

Input* Inputs::Find(ObjectId id) {
  const auto found = id < kFirstAllocated ? inputs_.find(id) : inputs_.end();
  return found != inputs_.end() ? &found->second : nullptr;
}

const Bound& Inputs::BoundOf(sc_bound_name bound) const {
  if (bound == SC_DEPTH) return model_.depth;
  return bound == SC_ARRAY_LENGTH ? model_.array_length : model_.string_length;
}

uint64_t Inputs::LimitOf(sc_bound_name bound) const { return BoundOf(bound).limit(); }

const std::string* Inputs::Beyond(sc_bound_name bound) {
  static constexpr std::array<const char*, SC_BOUND_COUNT> kKeys = {
      "max-ptr-array-length", "max-cstring-length", "max-non-nil-ptr-depth"};
  return variables_.Text(absl::StrCat("it may lie behind the bound ", kKeys[bound], " = ",
                                      LimitOf(bound), "; raise ", kKeys[bound]));
}

void Inputs::Walk(const Input& input, uint64_t count, LeafWalk::Hooks hooks) const {
  LeafWalk walk(model_, std::move(hooks));
  input.kind == Input::Kind::kPointee ? walk.VisitElements({input.pointer_type}, count)
                                      : walk.Visit({input.type});
}

std::vector<Leaf> Inputs::LeavesAt(const Input& input, uint64_t offset) const {
  std::vector<Leaf> leaves;
  Walk(input, UINT64_MAX,
       {.next_wanted = [&](uint64_t from) { return from <= offset ? offset : LeafWalk::kNowhere; },
        .visit =
            [&](const Leaf& leaf) {
              if (leaf.offset() <= offset && 8 * offset < leaf.bit_offset + BitsOf(model_, leaf))
                leaves.push_back(leaf);
            }});
  return leaves;
}

Term Inputs::SharedLength(uint32_t length, ObjectId object, uint64_t offset) {
  Term& term = lengths_[{length, object, offset}];
  if (term != nullptr) return term;
  // A likely one is an integer like any other, which tests only try to keep in step with its array.
  if (const auto& declared = model_.lengths[length]; declared.is_likely) {
    return term = declared.count > 0 ? terms_.Constant(declared.count, 64) : variables_.New(64, {});
  }
  const unsigned width = std::max<unsigned>(1, std::bit_width(model_.lengths[length].greatest));
  const Role role = {
      .kind = Role::Kind::kLength,
      .bound = CountsCharacters(model_, length) ? SC_STRING_LENGTH : SC_ARRAY_LENGTH};
  return term = terms_.Resize(variables_.New(width, role), 64);
}

Term Inputs::LengthOf(const Input& input, const Leaf& leaf) {
  const Type& type = model_.types[leaf.type];
  const uint32_t length = type.length ? *type.length : type.likely_length.value_or(0);
  if (const auto own = leaf.scopes.find(length); own != leaf.scopes.end()) {
    return SharedLength(length, input.id, own->second);
  }
  const auto inherited = input.lengths.find(length);
  return inherited != input.lengths.end() ? inherited->second : SharedLength(length, 0, 0);
}

Input& Inputs::PointeeOf(Input* owner, const Leaf& pointer) {
  ObjectId& id = owner->pointees[{pointer.offset(), pointer.type}];
  if (id != 0) return inputs_[id];
  id = next_++;
  const Type& type = model_.types[pointer.type];
  const bool in_pointee = owner->kind == Input::Kind::kPointee;
  seacoral::Path written = pointer.path;
  if (in_pointee && owner->pointer->extent == Type::kOne && written.steps.size() > 1 &&
      written.steps[0].index == 0) {
    written.steps[0] = {seacoral::Path::Step::kPointee};
  }
  Input& pointee = inputs_[id] = {.kind = Input::Kind::kPointee,
                                  .id = id,
                                  .type = type.element,
                                  .name = Lvalue{owner->name, written}.ToC(),
                                  .pointer = &type,
                                  .owner = owner->id,
                                  .pointer_type = pointer.type,
                                  .path = pointer.path,
                                  .depth = in_pointee ? owner->depth + 1 : 0,
                                  .lengths = owner->lengths};
  for (const auto& [length, offset] : pointer.scopes)
    pointee.lengths[length] = SharedLength(length, owner->id, offset);
  if (type.length.has_value()) {
    pointee.length = LengthOf(*owner, pointer);
  } else if (type.extent == Type::kSeveral) {
    pointee.length = variables_.New(64, {.kind = Role::Kind::kLength});
    if (type.likely_length.has_value() && type.likely_place == Type::kOwn)
      pointee.likely_length = LengthOf(*owner, pointer);
  }
  return pointee;
}

std::pair<Input*, uint64_t> Inputs::UnionWith(Term number) {
  const absl::Span<const Term> variables = terms_.VariablesOf(number);
  for (size_t i = 0; variables.size() == model_.target.pointer_size && i < variables.size(); ++i) {
    const auto origin = union_bytes_.find(variables[i]);
    if (origin == union_bytes_.end()) break;
    const auto [input, offset] = origin->second;
    Term whole = variables[i];
    for (uint64_t byte = 1; byte < model_.target.pointer_size; ++byte) {
      const auto next = input->bytes.find(offset + byte);
      if (next != input->bytes.end() && next->second.cell.bits->width == 8)
        whole = terms_.Concat(next->second.cell.bits, whole);
    }
    if (whole == number) return {input, offset};
  }
  return {nullptr, 0};
}

// A string with no mapped length ends at its first zero, so its characters stay independent.
Input::Byte Inputs::Character(const Input& input, uint64_t offset) {
  Role role;
  if (offset >= LimitOf(SC_STRING_LENGTH))
    role = {.kind = Role::Kind::kBeyondTests, .reason = Beyond(SC_STRING_LENGTH)};
  const Term variable = variables_.New(8, role);
  if (input.length == nullptr) return {{variable}, variable, offset};
  const Term not_zero = terms_.Ite(terms_.IsZero(variable), terms_.Constant('a', 8), variable);
  const Term ends = terms_.Eq(input.length, terms_.Constant(offset, 64));
  return {{terms_.Ite(ends, terms_.Constant(0, 8), not_zero)}, variable, offset};
}

void Inputs::Define(Input* input, uint64_t offset) {
  if (input->is_string()) {
    input->bytes[offset] = Character(*input, offset);
    return;
  }
  const std::vector<Leaf> leaves = LeavesAt(*input, offset);
  if (leaves.empty() || leaves[0].in_union || leaves[0].bit_width > 0) {
    Role role;
    // A set-up has its tags in bytes that are of no member.
    const bool is_tag =
        input->kind == Input::Kind::kGlobal && model_.globals[input->index].role == Global::kSetUp;
    if (leaves.empty() && !is_tag) {
      role = {.kind = Role::Kind::kBeyondTests,
              .reason = variables_.Text("it needs a value in a part of `" + input->name +
                                        "' that tests leave zero")};
    }
    const Term variable = variables_.New(8, role);
    input->bytes[offset] = {{variable}, variable, offset};
    if (!leaves.empty() && leaves[0].in_union) union_bytes_[variable] = {input, offset};
    return;
  }
  const Leaf& leaf = leaves[0];
  const Type& type = model_.types[leaf.type];
  const auto width = static_cast<unsigned>(8 * type.size);
  Input::Byte byte = {.begin = leaf.offset()};
  if (type.kind == Type::kPointer) {
    byte.cell = {terms_.Constant(0, width), PointeeOf(input, leaf).id};
  } else if (type.length.has_value() || type.likely_length.has_value()) {
    const Term length = LengthOf(*input, leaf);
    byte.variable = terms_.VariablesOf(length)[0];
    byte.cell.bits = terms_.Resize(length, width);
  } else {
    byte.variable = variables_.New(type.kind == Type::kBool ? 1 : width, {});
    byte.cell.bits = terms_.Resize(byte.variable, width);
  }
  for (uint64_t i = byte.cell.byte; i < type.size; ++i) {
    byte.cell.byte = i;
    input->bytes[byte.begin + i] = byte;
  }
}

const Input::Byte& Inputs::ByteAt(Input* input, uint64_t offset) {
  if (const auto known = input->bytes.find(offset); known != input->bytes.end())
    return known->second;
  Define(input, offset);
  return input->bytes[offset];
}

}  // namespace seacoral::symex
