#include "lib/c/export/test_steps.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/library_calls.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/literals.h"
#include "seacoral/model/outcome.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Holder = Instance::Holder;
using Leaf = Instance::Leaf;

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
    steps_[names_.HomeOf(start)].create.push_back(StrCat("SC_NAME(", names_.Address(start), ");"));
  }

  void DeclareParameter(size_t index, TestSteps* part) {
    const Holder& holder = instance_.holders[index];
    const Type& type = model_.types[holder.type];
    Spelling spelling = model_.parameters[holder.index].spelling;
    const Spelling& pointee = model_.parameters[holder.index].pointee;
    // Set-up calls build this argument, so it is declared as pointing to something writable.
    if (holder.leaves.empty() && type.kind == Type::kPointer && !pointee.prefix.empty()) {
      spelling.prefix = pointee.prefix + "*";
    }
    if (spelling.prefix.empty() && type.kind == Type::kPointer) spelling.prefix = "void *";
    const std::string declaration = Declare(spelling, names_.name(index));
    if (IsScalar(type) || type.kind == Type::kPointer) {
      if (names_.StandIn(holder.index) != nullptr) return;
      const std::string value = holder.leaves.empty() ? "NULL" : names_.ValueOf({index, 0});
      part->declare.push_back(StrCat(declaration, " = ", value, ";"));
      return;
    }
    part->declare.push_back(declaration + ";");
    part->arrange.push_back(StrCat("SC_CLEAR(", names_.name(index), ");"));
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
    } else if (element.is_enlarged && holder.length > 0) {
      const Type::Field& last = element.fields.back();
      block =
          StrCat("SC_NEW_WITH(", name, ", ", last.name, ", ", model_.types[last.type].count, ")");
    }
    if (names_.home(index) == code_.entry.source) {
      part->declare.push_back(StrCat(declaration, " = ", block, ";"));
    } else {
      part->declare.push_back(StrCat("static ", declaration, ";"));
      part->create.push_back(StrCat(name, " = ", block, ";"));
    }
  }

  void Arrange(size_t index) {
    const Holder& holder = instance_.holders[index];
    TestSteps& part = steps_[names_.home(index)];
    const bool is_global = holder.kind == Holder::Kind::kGlobal;
    const bool is_object = holder.kind == Holder::Kind::kObject;
    const Global global = is_global ? model_.globals[holder.index] : Global();
    if (holder.kind == Holder::Kind::kParameter) DeclareParameter(index, &part);
    if (is_object) DeclareObject(index, &part);
    if (is_object && model_.types[holder.type].extent == Type::kString) return;
    for (const Leaf& leaf : holder.leaves) Introduce(leaf, names_.home(index));
    if (!IsOfProgram(global) && global.role != Global::kAnswers) return;

    for (size_t l = 0; l < holder.leaves.size(); ++l) {
      const Leaf& leaf = holder.leaves[l];
      const Type& type = model_.types[leaf.type];
      const std::string lvalue = names_.PartOf(index, leaf.path);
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
        part.arrange.push_back(StrCat(lvalue, " = ", names_.ValueOf({index, l}), ";"));
      } else if (leaf.bit_width == 0) {
        part.arrange.push_back(StrCat("SC_SET(", lvalue, ", ", names_.ValueOf({index, l}), ");"));
      } else {
        part.arrange.push_back(StrCat("sc_set_bits(", is_object ? "" : "&", names_.name(index),
                                      ", ", leaf.bit_offset, ", ", leaf.bit_width, ", ",
                                      names_.ValueOf({index, l}), "); /* ", lvalue, " */"));
      }
    }
  }

  // An anonymous union has no lvalue of its own.
  void Clear(size_t holder, const Leaf& leaf, TestSteps* part) const {
    const Type& type = model_.types[leaf.type];
    part->arrange.push_back(leaf.role == Leaf::Role::kBlock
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

std::string Comparison(const TestNames& names, const Outcome::Check& check, uint32_t home,
                       const std::string& actual) {
  if (check.place.root == Outcome::Place::kNowhere) {
    return StrCat("SC_STILL_EXPECTS(", CStringLiteral(check.bytes), ");");
  }
  if (check.place.is_sign) {
    const absl::int128 sign = ToInteger(check.bytes, true);
    return StrCat("SC_CHECK(", actual, sign < 0 ? " < 0);" : sign > 0 ? " > 0);" : " == 0);");
  }
  if (check.kind == Outcome::Check::kText) {
    return StrCat("SC_CHECK_TEXT(", actual, ", ", CStringLiteral(check.bytes), ");");
  }
  if (check.kind == Outcome::Check::kPointer && names.HomeOf(check.pointer) == home) {
    return StrCat("SC_CHECK_SAME(", actual, ", ", names.Address(check.pointer), ");");
  }
  if (check.kind != Outcome::Check::kBits) {
    return StrCat("SC_CHECK(", actual,
                  check.kind == Outcome::Check::kNull ? " == " : " != ", "NULL);");
  }
  const Type& type = names.unit().model.types[check.type];
  if (type.kind == Type::kFloat) {
    const long double value = ToReal(check.bytes);
    const std::string expected = std::isnan(value) ? "NAN" : Literal(type, check.bytes);
    if (std::ranges::none_of(names.unit().external_calls, IsInexactMath)) {
      return StrCat("SC_CHECK_REAL(", actual, ", ", expected, ");");
    }
    return StrCat("SC_CHECK_NEAR(", actual, ", ", expected,
                  type.size == names.unit().model.target.float_size ? ", 1e-5);" : ", 1e-12);");
  }
  const std::string expected = Literal(type, check.bytes);
  if (type.size > sizeof(uint64_t)) return StrCat("SC_CHECK(", actual, " == ", expected, ");");
  return StrCat(type.is_signed ? "SC_CHECK_INT(" : "SC_CHECK_UINT(", actual, ", ", expected, ");");
}

}  // namespace

void AddInputSteps(const TestNames& names, StepsBySource* steps) { Arranger(names, steps).Run(); }

void AddOutcomeSteps(const TestNames& names, const Outcome& outcome, StepsBySource* steps) {
  for (const Outcome::Check& check : outcome.checks) {
    const auto [home, actual] = names.Locate(check.place);
    (*steps)[home].check.push_back(Comparison(names, check, home, actual));
  }
  for (const Outcome::Place& place : outcome.left) {
    const auto [home, block] = names.Locate(place);
    (*steps)[home].release.push_back(StrCat("sc_free(", block, ");"));
  }
  // The suite cannot see the C library free a block, so check only if the code frees any itself.
  const bool frees = std::ranges::any_of(names.unit().external_calls, [](const std::string& name) {
    return name == "free" || name == "realloc";
  });
  for (uint32_t object = 0; object < names.instance().objects.size(); ++object) {
    const size_t holder = names.instance().objects[object];
    TestSteps& part = (*steps)[names.home(holder)];
    if (std::ranges::count(outcome.freed, object) == 0) {
      part.release.push_back(StrCat("sc_free(", names.name(holder), ");"));
    } else if (frees) {
      part.check.push_back(StrCat("SC_CHECK_FREED(", names.name(holder), ");"));
    }
  }
}

}  // namespace seacoral
