#include "lib/c/unit/inferences.h"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/streams.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using absl::StrCat;

class Describer {
 public:
  Describer(const UnitCode& unit, pb::Unit* description)
      : unit_(unit), model_(unit.model), description_(*description) {}

  void Run() {
    const auto for_each = [&](const TypeVisitor& visit) {
      ForEachInputType(model_, visit, /*only_of_program=*/true);
    };
    for_each([&](uint32_t id, const Lvalue& name) {
      const Type& type = model_.types[id];
      if (!type.likely_length.has_value() || type.likely_place != Type::kOwn) return;
      (IsScalar(type) ? sizes_ : blocks_).emplace(*type.likely_length, name.ToC());
    });
    for_each([&](uint32_t id, const Lvalue& name) { Describe(model_.types[id], name.ToC()); });
    AddCalls();
  }

 private:
  void Add(const std::string& text, const char* key = nullptr, const std::string& value = "") {
    if (!said_.insert(text).second) return;
    pb::Inference& inference = *description_.add_inferences();
    inference.set_text(text);
    if (key != nullptr) inference.set_key(StrCat("pointer-handling.", key));
    inference.set_value(value);
  }

  void Describe(const Type& type, const std::string& path) {
    const std::string name = Quoted(path);
    const uint32_t length = type.likely_length.value_or(0);
    if (IsScalar(type) && type.likely_length.has_value() && !blocks_.contains(length)) {
      Add(name + " counts a flexible array member");
    }
    if (type.kind != Type::kPointer) return;
    if (!type.functions.empty()) {
      Add(StrCat(name, " is NULL, or one of ",
                 absl::StrJoin(type.functions, ", ", [](std::string* out, const auto& function) {
                   *out += function.name;
                 })));
    }
    const Type& element = model_.types[type.element];
    if (type.is_retyped && !element.is_character) {
      Add(StrCat(name, " points to ", Declare(element.spelling, "")));
    }
    if (!type.is_inferred || type.is_blank) return;
    if (type.extent == Type::kString) {
      Add(name + " is a string", "treat-pointer-as-string", path);
    } else if (type.likely_place != Type::kOwn) {
      Add(StrCat(name, type.likely_place == Type::kEnd ? " is the end of " : " points into ",
                 Quoted(blocks_[length])));
    } else if (type.likely_length.has_value() && sizes_.contains(length)) {
      Add(StrCat(name, " has ", Quoted(sizes_[length]), " elements"), "array-size-mapping",
          StrCat(path, ":", sizes_[length]));
    } else if (type.likely_length.has_value() && model_.lengths[length].count > 0) {
      Add(StrCat(name, " is an array, which tests give ", model_.lengths[length].count,
                 " elements"));
    } else {
      Add(name + " is an array");
    }
  }

  void AddCalls() {
    std::map<uint32_t, std::set<std::string>> builders;
    for (const InputModel::Call& call : model_.calls) {
      if (call.object.has_value()) builders[*call.object].insert(call.callee.name);
    }
    for (const auto& [parameter, names] : builders) {
      Add(StrCat(Quoted(model_.parameters[parameter].name), " can be built with ",
                 absl::StrJoin(names, ", ")));
    }
    std::vector<std::string> stubs;
    for (const Stub& stub : unit_.stubs) {
      if (stub.kind == Stub::kWeak) {
        Add(Quoted(stub.name) + " is weak, so a test may replace it with a stub");
      } else if (stub.kind != Stub::kCallback && !UsesStream(stub)) {
        stubs.push_back(stub.name);
      }
    }
    if (!stubs.empty()) Add("stubs stand in for " + absl::StrJoin(stubs, ", "));
  }

  const UnitCode& unit_;
  const InputModel& model_;
  pb::Unit& description_;
  std::map<uint32_t, std::string> sizes_;
  std::map<uint32_t, std::string> blocks_;
  std::set<std::string> said_;
};

}  // namespace

void AddInferences(const UnitCode& unit, pb::Unit* description) {
  Describer(unit, description).Run();
}

}  // namespace seacoral
