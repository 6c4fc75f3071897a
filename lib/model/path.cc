#include "seacoral/model/path.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "seacoral/model/outcome.h"

namespace seacoral {
namespace {

// A value is a tree that is as deep as its paths are long, and it is walked by recursion.
constexpr size_t kMostSteps = 2048;

}  // namespace

bool IsNamePart(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '$' || !absl::ascii_isascii(c);
}

std::optional<Path> Path::Parse(absl::string_view prefix, absl::string_view suffix) {
  std::vector<Step> steps;
  while (!suffix.empty() || !prefix.empty()) {
    if (suffix.empty() || absl::ConsumePrefix(&suffix, ")")) {
      while (absl::ConsumeSuffix(&prefix, "*")) steps.push_back({Step::kPointee});
      if (!absl::ConsumeSuffix(&prefix, "(") && !prefix.empty()) return std::nullopt;
    } else if (uint64_t index = 0; absl::ConsumePrefix(&suffix, "[")) {
      const size_t end = suffix.find(']');
      if (end == absl::string_view::npos || !absl::SimpleAtoi(suffix.substr(0, end), &index))
        return std::nullopt;
      suffix.remove_prefix(end + 1);
      steps.push_back({Step::kIndex, "", index});
    } else {
      if (absl::ConsumePrefix(&suffix, "->")) {
        steps.push_back({Step::kPointee});
      } else if (!absl::ConsumePrefix(&suffix, ".")) {
        return std::nullopt;
      }
      steps.push_back(
          {Step::kMember, {suffix.begin(), std::ranges::find_if_not(suffix, IsNamePart)}});
      if (steps.back().member.empty()) return std::nullopt;
      suffix.remove_prefix(steps.back().member.size());
    }
    if (steps.size() > kMostSteps) return std::nullopt;
  }
  return Path{std::move(steps)};
}

Path Path::operator+(const Path& rest) const {
  Path whole;
  whole.steps.reserve(steps.size() + rest.steps.size());
  for (const Path* part : {this, &rest})
    whole.steps.insert(whole.steps.end(), part->steps.begin(), part->steps.end());
  return whole;
}

Spelling Path::Spell() const {
  Spelling text;
  for (size_t i = 0; i < steps.size(); ++i) {
    const bool is_arrow = steps[i].kind == Step::kPointee && i + 1 < steps.size() &&
                          steps[i + 1].kind == Step::kMember;
    const Step& step = steps[is_arrow ? ++i : i];
    if (step.kind == Step::kPointee) {
      text.prefix.insert(0, "*");
      continue;
    }
    if (text.prefix.starts_with('*')) text = {"(" + text.prefix, text.suffix + ")"};
    if (step.kind == Step::kMember)
      absl::StrAppend(&text.suffix, is_arrow ? "->" : ".", step.member);
    if (step.kind == Step::kIndex) absl::StrAppend(&text.suffix, "[", step.index, "]");
    if (step.kind == Step::kAnyIndex) text.suffix += "[_]";
  }
  return text;
}

std::string Lvalue::ToC() const {
  const Spelling around = path.Spell();
  return around.prefix + root + around.suffix;
}

const std::string& Lvalue::LastName() const {
  const auto last = std::ranges::find(path.steps.rbegin(), path.steps.rend(), Path::Step::kMember,
                                      &Path::Step::kind);
  return last != path.steps.rend() ? last->member : root;
}

Spelling Spell(const Outcome::Place& place) {
  const Spelling text = place.path.Spell();
  return place.is_sign ? Spelling{"sign(" + text.prefix, text.suffix + ")"} : text;
}

std::optional<Outcome::Place> ParsePlace(absl::string_view prefix, absl::string_view suffix) {
  const bool is_sign = absl::ConsumePrefix(&prefix, "sign(");
  if (is_sign && !absl::ConsumeSuffix(&suffix, ")")) return std::nullopt;
  const std::optional<Path> path = Path::Parse(prefix, suffix);
  return path ? std::optional(Outcome::Place{.path = *path, .is_sign = is_sign}) : std::nullopt;
}

Destination Follow(const InputModel& model, uint32_t root_type, const Path& path) {
  uint32_t id = root_type;
  Destination::Kind miss = Destination::kMisfit;
  for (const Path::Step& step : path.steps) {
    const Type& type = model.types[id];
    if (step.kind == Path::Step::kMember) {
      const Type::Field* field = FindField(model, type, step.member);
      if (field == nullptr) return {miss, id};
      id = field->type;
      continue;
    }
    const bool is_in_array =
        type.kind == Type::kArray && (type.count == 0 || step.index < type.count);
    if (type.kind != Type::kPointer && !is_in_array) return {miss, id};
    if (type.is_retyped) miss = Destination::kUnseen;
    id = type.element;
    if (model.types[id].size == 0) return {Destination::kUnseen, id};
  }
  return {Destination::kFound, id};
}

}  // namespace seacoral
