#include "lib/c/unit/value_flow.h"

#include "lib/support/files.h"

namespace seacoral {

ValueFlow::ValueFlow(const Linkage& linkage, const std::set<Symbol>& functions,
                     const std::filesystem::path& project_dir) {
  for (const Symbol symbol : functions) {
    const Function& function = linkage.function(symbol);
    const ValueUses& uses = function.value_uses;
    const std::string file = DisplayPath(function.place.file, project_dir);
    feeds_.insert(uses.feeds.begin(), uses.feeds.end());
    for (const ValueUses::Test& test : uses.tests)
      tests_.emplace(test.value, Test{test.kind, file, test.line});
    for (const auto& lines : uses.loops) loops_.emplace(function.name, lines);
  }
  for (const SourceFile& file : linkage.program().files) {
    for (const Function& function : file.functions) {
      const std::set<std::string>& members = function.value_uses.written_members;
      written_members_.insert(members.begin(), members.end());
    }
  }
}

std::vector<ValueFlow::Test> ValueFlow::TestsOf(const std::string& value) const {
  std::vector<Test> found;
  std::set<std::string> seen = {value};
  for (std::vector pending = {value}; !pending.empty();) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    for (auto [test, end] = tests_.equal_range(next); test != end; ++test)
      found.push_back(test->second);
    for (auto [feed, end] = feeds_.equal_range(next); feed != end; ++feed) {
      if (seen.insert(feed->second).second) pending.push_back(feed->second);
    }
  }
  return found;
}

bool ValueFlow::IsWrittenMember(const std::string& name) const {
  return written_members_.contains(MemberValue(name));
}

uint32_t ValueFlow::LoopAround(const std::string& function, uint32_t line) const {
  for (auto [loop, end] = loops_.equal_range(function); loop != end; ++loop) {
    if (loop->second.first <= line && line <= loop->second.second) return loop->second.first;
  }
  return 0;
}

}  // namespace seacoral
