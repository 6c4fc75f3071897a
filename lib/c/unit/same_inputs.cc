#include "lib/c/unit/same_inputs.h"

#include <algorithm>
#include <map>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "lib/c/unit/bits.h"

namespace seacoral {
namespace {

using Slots = google::protobuf::RepeatedPtrField<pb::CInputs::Slot>;

// Writes a test out in one order, with each object where it is first pointed to.
class Flattener {
 public:
  explicit Flattener(const pb::CInputs& inputs) : inputs_(inputs) {}

  std::string Run(const pb::InputModel& model) && {
    const auto add = [&](const auto& variables, const std::string& name) {
      const auto found = std::ranges::find(variables, name, &pb::CInputs::Variable::name);
      absl::StrAppend(&text_, "\n", name, ":");
      if (found != variables.end()) AddSlots(found->slots());
      return found != variables.end();
    };
    for (const pb::Parameter& parameter : model.parameters()) {
      add(inputs_.calls(0).arguments(), parameter.name());
    }
    for (const pb::Global& global : model.globals()) {
      if (!add(inputs_.globals(), global.name()) && global.has_initializer()) text_ += "kept";
    }
    return std::move(text_);
  }

 private:
  void AddSlots(const Slots& slots) {
    std::map<std::string, const pb::CInputs::Slot*> sorted;
    for (const pb::CInputs::Slot& slot : slots) sorted[slot.path()] = &slot;
    for (const auto& [path, slot] : sorted) {
      const pb::CInputs::Pointer& pointer = slot->pointer();
      if (pointer.target_case() != pb::CInputs::Pointer::TARGET_NOT_SET) {
        absl::StrAppend(&text_, path, "=&", pointer.global(), pointer.function(), "+",
                        pointer.offset());
        if (pointer.has_object()) AddObject(pointer.object());
      } else if (!IsZero(slot->bits())) {
        const std::string& bits = slot->bits();
        absl::StrAppend(&text_, path, "=",
                        absl::BytesToHexString(bits.substr(0, bits.find_last_not_of('\0') + 1)),
                        ";");
      }
    }
  }

  void AddObject(uint32_t index) {
    const auto [known, is_new] = numbers_.emplace(index, numbers_.size());
    absl::StrAppend(&text_, "#", known->second);
    if (!is_new) return;
    const pb::CInputs::Object& object = inputs_.objects(static_cast<int>(index));
    absl::StrAppend(&text_, "[", object.length(), "]{");
    AddSlots(object.slots());
    text_ += "}";
  }

  const pb::CInputs& inputs_;
  std::map<uint32_t, size_t> numbers_;
  std::string text_;
};

}  // namespace

bool AreSameInputs(const pb::InputModel& model, const pb::CInputs& one, const pb::CInputs& other) {
  return Flattener(one).Run(model) == Flattener(other).Run(model);
}

}  // namespace seacoral
