#include "lib/c/unit/inferences.h"

#include <map>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/types.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;

class Describer {
 public:
  explicit Describer(const pb::CUnit& unit) : unit_(unit), model_(unit.model()) {}

  std::vector<pb::Inference> Run() && {
    const auto for_each = [&](const TypeVisitor& visit) {
      ForEachInputType(model_, visit, /*only_of_program=*/true);
    };
    for_each([&](uint32_t id, const std::string& path) {
      const pb::Type& type = model_.types(id);
      if (!type.has_likely_length() || type.likely_place() != pb::Type::OWN) return;
      (IsScalar(type) ? sizes_ : blocks_).emplace(type.likely_length(), path);
    });
    for_each([&](uint32_t id, const std::string& path) { Describe(model_.types(id), path); });
    AddCalls();
    return std::move(all_);
  }

 private:
  void Add(const std::string& text, const char* key = nullptr, const std::string& value = "") {
    if (!said_.insert(text).second) return;
    pb::Inference& inference = all_.emplace_back();
    inference.set_text(text);
    if (key != nullptr) inference.set_key(StrCat("pointer-handling.", key));
    inference.set_value(value);
  }

  void Describe(const pb::Type& type, const std::string& path) {
    const std::string name = Quoted(path);
    const uint32_t length = type.likely_length();
    if (IsScalar(type) && type.has_likely_length() && !blocks_.contains(length)) {
      Add(name + " counts a flexible array member");
    }
    if (type.kind() != pb::Type::POINTER) return;
    if (!type.functions().empty()) {
      Add(StrCat(name, " is NULL, or one of ",
                 absl::StrJoin(type.functions(), ", ", [](std::string* out, const auto& function) {
                   *out += function.name();
                 })));
    }
    const pb::Type& element = model_.types(type.element());
    if (type.is_retyped() && !element.is_character()) {
      Add(StrCat(name, " points to ", Declare(element.spelling(), "")));
    }
    if (!type.is_inferred() || type.is_blank()) return;
    if (type.extent() == pb::Type::STRING) {
      Add(name + " is a string", "treat-pointer-as-string", path);
    } else if (type.likely_place() != pb::Type::OWN) {
      Add(StrCat(name, type.likely_place() == pb::Type::END ? " is the end of " : " points into ",
                 Quoted(blocks_[length])));
    } else if (type.has_likely_length() && sizes_.contains(length)) {
      Add(StrCat(name, " has ", Quoted(sizes_[length]), " elements"), "array-size-mapping",
          StrCat(path, ":", sizes_[length]));
    } else if (type.has_likely_length() && model_.lengths(length).count() > 0) {
      Add(StrCat(name, " is an array, which tests give ", model_.lengths(length).count(),
                 " elements"));
    } else {
      Add(name + " is an array");
    }
  }

  void AddCalls() {
    std::map<uint32_t, std::vector<std::string>> builders;
    for (const pb::InputModel::Call& call : model_.calls()) {
      if (call.has_object()) builders[call.object()].push_back(call.callee().name());
    }
    for (auto& [parameter, names] : builders) {
      std::ranges::sort(names);
      Add(StrCat(Quoted(model_.parameters(parameter).name()), " can be built with ",
                 absl::StrJoin(names, ", ")));
    }
    std::vector<std::string> stubs;
    for (const pb::Stub& stub : unit_.stubs()) {
      if (stub.kind() == pb::Stub::WEAK) {
        Add(Quoted(stub.name()) + " is weak, so a test may replace it with a stub");
      } else if (stub.kind() != pb::Stub::CALLBACK) {
        stubs.push_back(stub.name());
      }
    }
    if (!stubs.empty()) Add("stubs stand in for " + absl::StrJoin(stubs, ", "));
  }

  const pb::CUnit& unit_;
  const pb::InputModel& model_;
  std::map<uint32_t, std::string> sizes_;
  std::map<uint32_t, std::string> blocks_;
  std::set<std::string> said_;
  std::vector<pb::Inference> all_;
};

}  // namespace

std::vector<pb::Inference> DescribeInferences(const pb::CUnit& unit) {
  return Describer(unit).Run();
}

}  // namespace seacoral
