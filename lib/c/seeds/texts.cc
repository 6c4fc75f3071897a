#include "lib/c/seeds/texts.h"

#include <algorithm>
#include <map>

#include "seacoral/model/edit.h"

namespace seacoral {
namespace {

constexpr size_t kMostPlaces = 3;
constexpr uint64_t kLongestText = 4096;

bool TakesText(const InputModel& model, const Type& pointer) {
  return (pointer.extent == Type::kString || pointer.extent == Type::kSeveral) &&
         model.types[pointer.element].is_character && pointer.likely_place == Type::kOwn;
}

// The pointer at `at` gets a block of its own that has just room for the text.
std::optional<Instance> WithTextAt(const InputModel& model, Instance test, Instance::Reference at,
                                   std::string text) {
  const auto apply = [&](const Edit& edit) { test = edit.Finish().value_or(test); };
  if (model.types[test.at(at).type].extent == Type::kString) text = text.substr(0, text.find('\0'));
  if (!test.at(at).owns) apply(Edit(model, test).SetFresh(at.holder, test.at(at).path, 0));
  const auto block = [&]() -> std::optional<size_t> {
    if (at.holder >= test.holders.size() || at.leaf >= test.holders[at.holder].leaves.size() ||
        !test.at(at).owns || !test.at(at).target.has_value()) {
      return std::nullopt;
    }
    return test.objects[test.at(at).target->object];
  };
  std::optional<size_t> holder = block();
  if (holder.has_value()) apply(Edit(model, test).SetLength(*holder, text.size()));
  holder = block();
  if (!holder.has_value()) return std::nullopt;
  Edit edit(model, test);
  for (size_t i = 0; i < std::min<uint64_t>(text.size(), test.holders[*holder].length); ++i)
    edit.SetBitsAt(*holder, Path().Index(i), text.substr(i, 1));
  return edit.Finish();
}

}  // namespace

std::set<std::string> TextsIn(const InputModel& model, const Outcome& outcome) {
  std::set<std::string> texts;
  std::map<Outcome::Place, std::string> buffers;
  for (const Outcome::Check& check : outcome.checks) {
    if (check.kind == Outcome::Check::kText) texts.insert(check.bytes);
    if (!IsOfElement(model, check) || !model.types[check.type].is_character) continue;
    const uint64_t index = check.place.path.steps.back().index;
    if (index >= kLongestText) continue;
    std::string& buffer = buffers[ArrayOf(check.place)];
    buffer.resize(std::max<size_t>(buffer.size(), index + 1));
    buffer[index] = check.bytes[0];
  }
  for (const auto& [place, bytes] : buffers) texts.insert(bytes);
  for (const Outcome::Stream& stream : outcome.streams) texts.insert(stream.written);
  return texts;
}

std::vector<Instance> WithText(const InputModel& model, const Instance& test,
                               const std::string& text) {
  std::vector<Instance> variations;
  size_t places = 0;
  for (const Instance::Reference at : LeavesOf(test, Instance::Leaf::Role::kPointer)) {
    if (!TakesText(model, model.types[test.at(at).type]) || ++places > kMostPlaces) continue;
    if (std::optional<Instance> edited = WithTextAt(model, test, at, text))
      variations.push_back(*std::move(edited));
  }
  return variations;
}

}  // namespace seacoral
