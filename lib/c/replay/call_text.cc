#include "lib/c/replay/call_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace seacoral {
namespace {

using Words = std::vector<std::string>;

// The name, then each argument.
std::vector<std::string> PartsOf(const std::string& call) {
  const size_t open = call.find('(');
  std::vector<std::string> parts = {call.substr(0, open), ""};
  bool is_quoted = false;
  for (size_t i = open + 1; open != std::string::npos && i + 1 < call.size(); ++i) {
    if (call[i] == '\'') is_quoted = !is_quoted;
    if (call[i] == ',' && !is_quoted) {
      parts.emplace_back();
      ++i;
    } else {
      parts.back() += call[i];
    }
  }
  return parts;
}

std::string CallOf(const Words& parts) {
  return absl::StrCat(parts[0], "(", absl::StrJoin(parts.begin() + 1, parts.end(), ", "), ")");
}

bool HaveOneCallee(const Words& parts, const Words& others) {
  return parts[0] == others[0] && parts.size() == others.size();
}

}  // namespace

bool KeepAgreedCalls(const Words& others, Words* calls) {
  size_t agreed = 0;
  for (; agreed < calls->size() && agreed < others.size(); ++agreed) {
    Words parts = PartsOf((*calls)[agreed]);
    const Words other = PartsOf(others[agreed]);
    if (!HaveOneCallee(parts, other)) break;
    for (size_t i = 1; i < parts.size(); ++i) {
      if (parts[i] != other[i]) parts[i] = "?";
    }
    (*calls)[agreed] = CallOf(parts);
  }
  const bool is_whole = agreed == calls->size() && agreed == others.size();
  calls->resize(agreed);
  return is_whole;
}

Words InOrderOf(const Words& calls, Words others) {
  Words ordered(calls.size());
  const auto place_those = [&](const auto& are_alike) {
    for (size_t i = 0; i < calls.size(); ++i) {
      if (!ordered[i].empty()) continue;
      const auto found = std::ranges::find_if(
          others, [&](const std::string& other) { return are_alike(calls[i], other); });
      if (found == others.end()) continue;
      ordered[i] = std::move(*found);
      others.erase(found);
    }
  };
  place_those(std::equal_to());
  place_those(MayBeOneCall);
  place_those([](const std::string& call, const std::string& other) {
    return HaveOneCallee(PartsOf(call), PartsOf(other));
  });
  ordered.insert(ordered.end(), others.begin(), others.end());
  return ordered;
}

std::string WithoutOtherArguments(const std::string& call, const std::string& other) {
  Words parts = PartsOf(call);
  const Words others = PartsOf(other);
  for (size_t i = 1; i < parts.size() && HaveOneCallee(parts, others); ++i) {
    if (others[i] != "?" && others[i] != parts[i]) parts[i] = "?";
  }
  return CallOf(parts);
}

bool MayBeOneCall(const std::string& first, const std::string& second) {
  return std::ranges::equal(PartsOf(first), PartsOf(second), [](const auto& a, const auto& b) {
    return a == b || a == "?" || b == "?";
  });
}

}  // namespace seacoral
