#include <algorithm>

#include "absl/strings/str_cat.h"
#include "lib/c/export/test_steps.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/streams.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/literals.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Holder = Instance::Holder;
using Leaf = Instance::Leaf;

constexpr size_t kMostSparseness = 4;

class Arranger {
 public:
  Arranger(const TestNames& names, StepsBySource* steps)
      : names_(names),
        code_(names.unit()),
        model_(code_.model),
        instance_(names.instance()),
        steps_(*steps) {}

  void Run() {
    for (size_t holder = 0; holder < instance_.holders.size(); ++holder) Arrange(holder);
  }

 private:
  // Registers the name of another source's global that the leaf points to, so sc_block can find it.
  void Introduce(const Leaf& leaf, uint32_t home) {
    if (!leaf.target.has_value() || leaf.target->kind != Pointer::kGlobal) return;
    Pointer start = *leaf.target;
    start.offset = 0;
    if (names_.HomeOf(start) == home) return;
    steps_[names_.HomeOf(start)].create.emplace_back(
        StrCat("SC_NAME(", names_.Address(start), ");"));
  }

  // Then it is declared where a set-up call makes it.
  bool IsBuilt(uint32_t parameter) const {
    return std::ranges::any_of(PlannedCalls(model_, instance_), [&](const PlannedCall& planned) {
      return planned.call->makes_object && planned.call->object == parameter;
    });
  }

  void DeclareParameter(size_t index, TestSteps* part) {
    const Holder& holder = instance_.holders[index];
    const Type& type = model_.types[holder.type];
    const bool is_built =
        holder.leaves.empty() && type.kind == Type::kPointer && IsBuilt(holder.index);
    if (is_built || names_.IsWrittenOut(holder.index)) return;
    Spelling spelling = model_.parameters[holder.index].spelling;
    if (spelling.prefix.empty() && type.kind == Type::kPointer) spelling.prefix = "void *";
    const std::string declaration = Declare(spelling, names_.name(index));
    if (IsScalar(type) || type.kind == Type::kPointer) {
      if (names_.StandIn(holder.index) != nullptr) return;
      const std::string value = holder.leaves.empty() ? "NULL" : names_.ValueOf({index, 0});
      part->declare.emplace_back(StrCat(declaration, " = ", value, ";"));
      return;
    }
    part->declare.emplace_back(declaration + ";");
    part->arrange.emplace_back(StrCat("SC_CLEAR(", names_.name(index), ");"));
  }

  void DeclareObject(size_t index, TestSteps* part) {
    const Holder& holder = instance_.holders[index];
    const Type& pointer = model_.types[holder.type];
    const std::string& name = names_.name(index);
    Spelling spelling = model_.types[pointer.element].spelling;
    if (names_.IsParameter(holder.owner) && !pointer.is_retyped) {
      const Spelling& written =
          model_.parameters[instance_.holders[holder.owner.holder].index].pointee;
      if (!written.prefix.empty() && !model_.types[pointer.element].is_character) {
        spelling = written;
      }
    }
    if (spelling.prefix.empty()) {
      spelling.prefix = StrCat(
          "__typeof__(*", names_.PartOf(holder.owner.holder, instance_.at(holder.owner).path), ")");
    }
    const std::string declaration =
        Declare(spelling, spelling.suffix.starts_with('[') ? StrCat("(*", name, ")") : "*" + name);
    const Type& element = model_.types[pointer.element];
    std::string block = StrCat("SC_NEW(", name, ", ", holder.length, ")");
    if (pointer.extent == Type::kString) {
      block = StrCat("SC_NEW_STRING(", name, ", ", CStringLiteral(TextOf(holder)), ")");
    } else if (pointer.is_stream) {
      block = StrCat("SC_NEW_STREAM(", name, ", ",
                     CStringLiteral(ContentsOf(model_, instance_, holder)), ")");
    } else if (element.is_enlarged && holder.length > 0) {
      const Type::Field& last = element.fields.back();
      block =
          StrCat("SC_NEW_WITH(", name, ", ", last.name, ", ", model_.types[last.type].count, ")");
    }
    if (names_.home(index) == code_.entry.source) {
      part->declare.emplace_back(StrCat(declaration, " = ", block, ";"));
    } else {
      part->declare.emplace_back(StrCat("static ", declaration, ";"));
      part->create.emplace_back(StrCat(name, " = ", block, ";"));
    }
  }

  // The contents have no variable of their own.
  void ArrangeStream(size_t index, TestSteps* part) {
    const Holder& holder = instance_.holders[index];
    if (!model_.types[holder.type].is_stream) return;
    DeclareObject(index, part);
    for (const Leaf& leaf : holder.leaves) {
      if (leaf.role != Leaf::Role::kScalar || IsZero(leaf.bits)) continue;
      part->arrange.emplace_back(StrCat("sc_inputs_of(", names_.name(index), ")->",
                                        leaf.path.steps.back().member, " = ",
                                        Literal(model_.types[leaf.type], leaf.bits), ";"));
    }
  }

  void Arrange(size_t index) {
    if (!names_.IsInTest(index)) return;
    const Holder& holder = instance_.holders[index];
    TestSteps& part = steps_[names_.home(index)];
    const bool is_global = holder.kind == Holder::Kind::kGlobal;
    const bool is_object = holder.kind == Holder::Kind::kObject;
    const Global global = is_global ? model_.globals[holder.index] : Global();
    if (holder.kind == Holder::Kind::kParameter) DeclareParameter(index, &part);
    if (IsOfStream(model_, instance_, index)) return ArrangeStream(index, &part);
    if (is_object) DeclareObject(index, &part);
    if (is_object && model_.types[holder.type].extent == Type::kString) return;
    for (const Leaf& leaf : holder.leaves) Introduce(leaf, names_.home(index));
    if (!IsOfProgram(global) && global.role != Global::kAnswers && global.role != Global::kStreams)
      return;

    for (size_t l = 0; l < holder.leaves.size(); ++l) {
      const Leaf& leaf = holder.leaves[l];
      const Type& type = model_.types[leaf.type];
      const std::string lvalue = names_.PartOf(index, leaf.path);
      if (const size_t filled = Fill(index, l, &part); filled > 0) {
        l += filled - 1;
        continue;
      }
      if (leaf.role == Leaf::Role::kBlock || leaf.role == Leaf::Role::kUnion) {
        if (global.has_initializer) Clear(index, leaf, &part);
        continue;
      }
      // A zero is only assigned to a whole variable, or to replace what an initializer has set.
      const bool is_zero = !leaf.target.has_value() && IsZero(leaf.bits);
      if (names_.IsParameter({index, l}) || !HasValues(model_, type) ||
          (is_zero && !global.has_initializer && !leaf.path.empty())) {
        continue;
      }
      if (!leaf.is_const && !global.is_const) {
        part.arrange.emplace_back(StrCat(lvalue, " = ", names_.ValueOf({index, l}), ";"));
      } else if (leaf.bit_width == 0) {
        part.arrange.emplace_back(
            StrCat("SC_SET(", lvalue, ", ", names_.ValueOf({index, l}), ");"));
      } else {
        part.arrange.emplace_back(StrCat("sc_set_bits(", is_object ? "" : "&", names_.name(index),
                                         ", ", leaf.bit_offset, ", ", leaf.bit_width, ", ",
                                         names_.ValueOf({index, l}), "); /* ", lvalue, " */"));
      }
    }
  }

  // Sets the elements of an array in one line, from this first leaf on. Returns how many leaves
  // that takes care of, which is none if they are few or far apart.
  size_t Fill(size_t index, size_t first, TestSteps* part) const {
    const std::vector<Leaf>& leaves = instance_.holders[index].leaves;
    const Type& type = model_.types[leaves[first].type];
    Path array = leaves[first].path;
    if (array.empty() || array.steps.back().kind != Path::Step::kIndex || !IsInteger(type))
      return 0;
    array.steps.pop_back();
    size_t end = first;
    while (end < leaves.size() && IsElement(leaves[end], array)) ++end;
    const size_t count = end - first;
    const uint64_t length = leaves[end - 1].path.steps.back().index + 1;
    if (count < 2 || length > kMostSparseness * count ||
        (first > 0 && IsElement(leaves[first - 1], array)))
      return 0;
    std::vector<std::string> elements(length, std::string(type.size, '\0'));
    for (size_t l = first; l < end; ++l)
      elements[leaves[l].path.steps.back().index] = leaves[l].bits;
    const Speller& speller = names_.speller();
    const std::string subject = speller.SubjectOf(instance_, Instance::Reference{index, first});
    const std::optional<std::string> text = speller.Text(subject, type, elements);
    part->arrange.emplace_back(StrCat(text ? "SC_FILL_TEXT(" : "SC_FILL(",
                                      names_.PartOf(index, array), ", ",
                                      text ? *text : speller.List(subject, type, elements), ");"));
    return count;
  }

  static bool IsElement(const Leaf& leaf, const Path& array) {
    return !leaf.path.empty() && leaf.path == array.Index(leaf.path.steps.back().index);
  }

  // An anonymous union has no lvalue of its own.
  void Clear(size_t holder, const Leaf& leaf, TestSteps* part) const {
    const Type& type = model_.types[leaf.type];
    part->arrange.emplace_back(leaf.role == Leaf::Role::kBlock
                                   ? StrCat("SC_CLEAR(", names_.PartOf(holder, leaf.path), ");")
                                   : StrCat("sc_copy((char *)&", names_.name(holder), " + ",
                                            leaf.bit_offset / 8, ", NULL, ", type.size,
                                            "); /* A union. */"));
  }

  const TestNames& names_;
  const UnitCode& code_;
  const InputModel& model_;
  const Instance& instance_;
  StepsBySource& steps_;
};

}  // namespace

void AddInputSteps(const TestNames& names, StepsBySource* steps) { Arranger(names, steps).Run(); }

}  // namespace seacoral
