#ifndef SEACORAL_LIB_C_UNIT_MODEL_TYPES_H_
#define SEACORAL_LIB_C_UNIT_MODEL_TYPES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lib/c/unit/pointer_rules.h"
#include "lib/c/unit/reach.h"
#include "lib/c/unit/shapes.h"
#include "lib/engine/language/unit_under_test.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Copies a program's types into an input model, with a separate entry wherever a pointer rule or
// an inferred shape makes one use of a type differ from the others.
class ModelTypes {
 public:
  // `files` are those in which an incomplete type may be looked up.
  ModelTypes(const Linkage& linkage, const Shapes& shapes, std::set<uint32_t> files,
             PointerRules rules, InputModel* model);

  // The model's types for variables that may describe each other, as parameters do. The lengths
  // that are inferred for them are added to `lengths`.
  std::vector<uint32_t> Add(const std::vector<Sibling>& siblings, bool obey_rules,
                            std::vector<uint32_t>* lengths = nullptr);
  // For a value that no rule names. With no cell, nothing is inferred of it either.
  uint32_t Add(Symbol type, const std::string& cell = "");

  // Types that the program does not have.
  uint32_t AddNew(Type type);
  uint32_t Integer(uint64_t size, bool is_signed);
  uint32_t SmallNumber();  // An unsigned char that tests do not treat as a character.
  uint32_t Bool();
  uint32_t ArrayOf(uint32_t element, uint64_t count);
  // Puts a member after the others in a struct, and grows that.
  void AddField(Type* record, const std::string& name, uint32_t type) const;

  // The program's type that an entry is a copy of.
  Symbol OriginOf(uint32_t type) const { return origins_.at(type); }

  // Call after the last Add. Fails for a rule that names the wrong kind of thing.
  absl::Status Finish(std::vector<Warning>* warnings);

 private:
  // The index of a rule, and how many steps of its path have been matched.
  using Cursor = std::pair<uint32_t, uint32_t>;
  using Cursors = std::set<Cursor>;

  // What is known of one use of a type.
  struct Use {
    Cursors cursors;
    std::string cell;
    std::optional<uint32_t> likely_length;
    Type::Place place = Type::kOwn;

    auto operator<=>(const Use&) const = default;
  };

  const Type& TypeOf(Symbol type) const { return linkage_.file(type).types[type.index]; }
  uint32_t Import(Symbol source, Use use);
  void ImportPointer(Symbol source, const Use& use, Type* type);
  void ImportRecord(Symbol source, Cursors cursors, Type* type);
  void Infer(const Use& use, const Type& element, Type* type);
  std::vector<uint32_t> Link(std::vector<Sibling> siblings, bool are_members,
                             std::vector<Use>* uses);
  std::optional<Symbol> Completed(const Type& record) const;
  uint32_t Enlarged(uint32_t record);
  uint32_t AddLikelyLength(uint64_t greatest, uint64_t count);
  void Apply(uint32_t index, Type* type);
  bool IsStated(const Cursors& cursors) const;
  Cursors IntoElements(const Cursors& cursors) const;
  Cursors IntoField(const Cursors& cursors, const std::string& name) const;
  const std::string* NextStep(Cursor cursor) const;

  const Linkage& linkage_;
  const Shapes& shapes_;
  const std::set<uint32_t> files_;
  const std::vector<PointerRule> rules_;
  const uint32_t stated_lengths_;
  InputModel& model_;
  std::map<std::pair<Symbol, Use>, uint32_t> imported_;
  std::map<uint32_t, Symbol> origins_;
  std::map<Type, uint32_t> made_;
  std::map<uint32_t, uint32_t> enlarged_;
  std::set<uint32_t> applied_;
  std::set<std::string> names_;  // Of all variables and fields, for suggestions.
  // If the record being imported is an anonymous member: the name of the one that holds it.
  std::optional<std::string> holder_;
  absl::Status status_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_MODEL_TYPES_H_
