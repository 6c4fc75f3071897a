#include "lib/c/unit/invariants.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/pointer_flow.h"
#include "lib/c/unit/shapes.h"
#include "lib/support/text.h"
#include "seacoral/model/path.h"

namespace seacoral {
namespace {

constexpr int kMostPointers = 2;

class Expander {
 public:
  Expander(const Linkage& linkage, Symbol entry, const PointerFlow& flow,
           const std::string& invariant, const std::string& record)
      : types_(linkage.file(entry).types), flow_(flow), invariant_(invariant), record_(record) {}

  // `guard` is the C that must come before a use of `name`.
  void Visit(const Lvalue& name, uint32_t id, const std::string& cell, const std::string& guard,
             int pointers, std::vector<std::string>& assumptions) const {
    const Type& type = types_[id];
    // An array may be empty.
    if (type.kind == Type::kPointer && pointers < kMostPointers &&
        flow_.BytesReached(cell) <= types_[type.element].size) {
      Visit({name.root, name.path.Pointee()}, type.element, "",
            absl::StrCat(guard, "!", name.ToC(), " || "), pointers + 1, assumptions);
    }
    if (type.kind != Type::kStruct) return;
    if (IsNamed(type, record_)) {
      const std::string own = absl::StrCat("(", name.ToC(), ")");
      assumptions.push_back(absl::StrCat(
          guard, "(", absl::StrReplaceAll(invariant_, {{"{" + record_ + "}", own}}), ")"));
      for (const Type::Field& field : type.fields) {
        // As a condition names it, so that grading sees which members are stated.
        absl::StrReplaceAll({{absl::StrCat(own, ".", field.name),
                              Lvalue{name.root, name.path.Member(field.name)}.ToC()}},
                            &assumptions.back());
      }
    }
    for (const Type::Field& field : type.fields) {
      Visit({name.root, name.path.Member(field.name)}, field.type,
            FieldCell(type.names.empty() ? "" : type.names[0], field.name), guard, pointers,
            assumptions);
    }
  }

 private:
  const std::vector<Type>& types_;
  const PointerFlow& flow_;
  const std::string& invariant_;
  const std::string& record_;
};

absl::StatusOr<std::string> RecordOf(const Program& program, const std::string& invariant) {
  const size_t open = invariant.find('{');
  const size_t close = invariant.find('}', open);
  const std::string where = absl::StrCat("project.invariants: ", Quoted(invariant));
  if (close == std::string::npos)
    return absl::InvalidArgumentError(where + " names no type; write a member as {struct T}.field");
  const std::string record = invariant.substr(open + 1, close - open - 1);
  std::vector<std::string> known;
  for (const SourceFile& file : program.files) {
    for (const Type& type : file.types) {
      if (IsNamed(type, record)) return record;
      known.insert(known.end(), type.names.begin(), type.names.end());
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat(where, ": the sources have no ", Quoted(record), DidYouMean(record, known)));
}

}  // namespace

absl::StatusOr<std::vector<std::string>> AssumptionsFor(
    const Linkage& linkage, Symbol entry, const std::vector<std::string>& invariants) {
  std::vector<std::string> assumptions;
  if (invariants.empty()) return assumptions;
  const Reach reach = linkage.ReachFrom({entry});
  const PointerFlow flow(linkage, reach.functions);
  std::vector<Sibling> inputs = ParametersOf(linkage, flow, entry);
  for (const GlobalVariable& global : linkage.file(entry).globals) {
    const std::optional<Symbol> symbol = linkage.FindGlobal(entry.file, global.name);
    if (!global.at_file_scope || !symbol.has_value() || !reach.read.contains(*symbol) ||
        std::ranges::count(inputs, global.name, &Sibling::name) > 0)
      continue;
    inputs.push_back({global.name,
                      PointerFlow::InFile(entry.file, NamedCell(global.name, global.is_static)),
                      {entry.file, global.type}});
  }
  for (const std::string& invariant : invariants) {
    const absl::StatusOr<std::string> record = RecordOf(linkage.program(), invariant);
    if (!record.ok()) return record.status();
    const Expander expander(linkage, entry, flow, invariant, *record);
    for (const Sibling& input : inputs)
      expander.Visit({input.name}, input.type.index, input.cell, "", 0, assumptions);
  }
  return assumptions;
}

}  // namespace seacoral
