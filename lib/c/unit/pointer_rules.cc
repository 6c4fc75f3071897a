#include "lib/c/unit/pointer_rules.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using Effect = PointerRule::Effect;

bool Consume(absl::string_view* text, absl::string_view token) {
  *text = absl::StripLeadingAsciiWhitespace(*text);
  return absl::ConsumePrefix(text, token);
}

std::string ConsumeName(absl::string_view* text) {
  *text = absl::StripLeadingAsciiWhitespace(*text);
  const auto* end = std::ranges::find_if(*text, [](char c) {
    return absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != '_' && c != '$';
  });
  std::string name(text->begin(), end);
  text->remove_prefix(name.size());
  return name;
}

// Reads `p`, `x.y`, `x->y`, `argv[_]`, `*p` or `{struct T}.field` into the rule.
bool ParsePath(absl::string_view text, PointerRule* rule) {
  size_t stars = 0;
  while (Consume(&text, "*")) ++stars;
  if (Consume(&text, "{")) {
    const size_t close = text.find('}');
    if (close == absl::string_view::npos) return false;
    rule->record =
        absl::StrJoin(absl::StrSplit(text.substr(0, close), ' ', absl::SkipEmpty()), " ");
    text.remove_prefix(close + 1);
    if (rule->record.empty() || !(Consume(&text, ".") || Consume(&text, "->"))) return false;
  }
  size_t elements = 0;
  do {
    rule->steps.push_back(ConsumeName(&text));
    if (rule->steps.back().empty()) return false;
    for (elements = 0; Consume(&text, kElementStep) || Consume(&text, "[]");) ++elements;
  } while (Consume(&text, ".") || Consume(&text, "->"));
  rule->steps.insert(rule->steps.end(), elements + stars, kElementStep);
  return text.empty();
}

absl::Status AddRules(PointerRules& all, const char* key, const Settings::Names& names,
                      Effect effect) {
  for (const std::string& name : names) {
    PointerRule rule = {.effect = effect, .key = key, .text = name};
    if (!ParsePath(name, &rule)) {
      return absl::InvalidArgumentError(
          absl::StrCat("pointer-handling.", key, ": ", Quoted(name),
                       " is not a pointer name such as p, x->y, argv[_] or {struct T}.field"));
    }
    all.rules.push_back(std::move(rule));
  }
  return absl::OkStatus();
}

absl::Status AddMapping(PointerRules& all, const char* key, const std::string& text) {
  std::vector<std::string> parts = absl::StrSplit(text, ':');
  if (parts.size() == 3) parts = {parts[0] + "." + parts[1], parts[2]};
  PointerRule pointer = {.effect = Effect::kSized, .key = key, .text = text};
  PointerRule size = {.effect = Effect::kSize, .key = key, .text = text};
  if (parts.size() != 2 || !ParsePath(parts[0], &pointer) || !ParsePath(parts[1], &size) ||
      (!size.record.empty() && size.record != pointer.record)) {
    return absl::InvalidArgumentError(
        absl::StrCat("pointer-handling.array-size-mapping: ", Quoted(text),
                     " is neither pointer:size nor {struct T}:pointer:size"));
  }
  size.record = pointer.record;
  // Pointers that are mapped to one integer have one length.
  const auto same = std::ranges::find_if(all.rules, [&](const PointerRule& rule) {
    return rule.effect == Effect::kSize && rule.record == size.record && rule.steps == size.steps;
  });
  const bool is_new = same == all.rules.end();
  pointer.length = size.length = is_new ? all.lengths++ : same->length;
  if (is_new) all.rules.push_back(std::move(size));
  all.rules.push_back(std::move(pointer));
  return absl::OkStatus();
}

absl::Status AddDeclared(PointerRules& all, const FunctionParameter& parameter) {
  const std::string& name = parameter.declared.name;
  const auto add = [&](Effect effect) {
    all.rules.push_back({.effect = effect, .steps = {name}, .count = parameter.declared.elements});
  };
  if (parameter.non_null) add(Effect::kNonNull);
  if (parameter.is_array) add(parameter.declared.elements > 0 ? Effect::kFixed : Effect::kArray);
  if (parameter.length.empty()) return absl::OkStatus();
  return AddMapping(all, "", name + ":" + parameter.length);
}

}  // namespace

absl::StatusOr<PointerRules> ReadPointerRules(const Settings::Pointers& settings,
                                              const Function& entry) {
  PointerRules all;
  for (const FunctionParameter& parameter : entry.parameters) {
    SC_RETURN_IF_ERROR(AddDeclared(all, parameter));
  }
  SC_RETURN_IF_ERROR(AddRules(all, "treat-pointer-as-array", settings.arrays, Effect::kArray));
  for (const std::string& mapping : settings.size_mappings) {
    SC_RETURN_IF_ERROR(AddMapping(all, "array-size-mapping", mapping));
  }
  SC_RETURN_IF_ERROR(AddRules(all, "treat-pointer-as-string", settings.strings, Effect::kString));
  SC_RETURN_IF_ERROR(AddRules(all, "non-null", settings.non_null, Effect::kNonNull));
  return all;
}

}  // namespace seacoral
