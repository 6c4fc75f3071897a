#include "lib/c/own_tests/seeds.h"

#include <string>

#include "lib/c/seeds/call_memory.h"

namespace seacoral {

TestInputs InputsOf(const pb::Snapshot& snapshot, const InputModel& model) {
  const auto named = [&](const std::string& name, bool is_parameter) -> absl::string_view {
    for (const pb::Snapshot::Block& block : snapshot.blocks()) {
      if (block.name() == name && block.is_parameter() == is_parameter) return block.content();
    }
    return "";
  };
  const auto at = [&](uint64_t address) {
    absl::string_view longest;
    for (const pb::Snapshot::Block& block : snapshot.blocks()) {
      const absl::string_view content = block.content();
      const uint64_t offset = address - block.address();
      if (offset < content.size() && content.size() - offset > longest.size())
        longest = content.substr(offset);
    }
    return longest;
  };
  return InputsOf(CallMemory{named, at}, model);
}

}  // namespace seacoral
