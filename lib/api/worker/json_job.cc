#include "lib/api/worker/json_job.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "lib/support/text.h"
#include "seacoral/model/test_value.h"

namespace seacoral {
namespace {

using nlohmann::json;

constexpr std::array kKindNames = {"other",   "bool",  "signed", "unsigned", "float",
                                   "pointer", "array", "struct", "union"};

// The types that the job mentions, each once.
class TypeList {
 public:
  size_t IndexOf(const sc_type_info* type) {
    const auto [found, is_new] = indexes_.try_emplace(type, types_.size());
    const size_t index = found->second;
    if (!is_new) return index;
    types_.emplace_back();
    json one = {{"name", type->name},      {"kind", kKindNames.at(type->kind)},
                {"bytes", type->bytes},    {"count", type->count},
                {"fields", json::array()}, {"enumerators", json::object()},
                {"element", nullptr},      {"is_string", type->is_string}};
    for (const sc_field& field : std::span(type->fields, type->field_count)) {
      one["fields"].push_back(
          {{"name", field.name}, {"type", IndexOf(field.type)}, {"bit_width", field.bit_width}});
    }
    for (const sc_enumerator& named : std::span(type->enumerators, type->enumerator_count))
      one["enumerators"][named.name] = named.value;
    if (type->element != nullptr) one["element"] = IndexOf(type->element);
    types_[index] = one;
    return index;
  }

  const json& types() const { return types_; }

 private:
  std::map<const sc_type_info*, size_t> indexes_;
  json types_ = json::array();
};

json OptionJson(const sc_option& option, const std::string& text) {
  if (option.type == SC_OPTION_BOOL) return text == "true";
  if (int64_t whole = 0; option.type == SC_OPTION_INTEGER && absl::SimpleAtoi(text, &whole))
    return whole;
  if (double real = 0; option.type == SC_OPTION_NUMBER && absl::SimpleAtod(text, &real))
    return real;
  if (option.type != SC_OPTION_LIST) return text;
  return std::vector<std::string>(absl::StrSplit(text, ',', absl::SkipEmpty()));
}

void AddLines(const std::string& name, const json& value, std::vector<std::string>& lines) {
  const auto add = [&](const std::string& text) { lines.push_back(name + " = " + text); };
  if (value.is_null()) return add("NULL");
  if (value.is_boolean()) return add(value.get<bool>() ? "1" : "0");
  if (value.is_string()) return add(CStringLiteral(value.get<std::string>()));
  if (value.is_number()) return add(value.dump());
  if (value.empty()) return add(value.is_array() ? "new[0]" : "{}");
  if (value.contains("="))
    return add(value["="].is_string() ? value["="].get<std::string>() : value["="].dump());
  for (const auto& item : value.items()) {
    AddLines(value.is_array() ? name + "[" + item.key() + "]" : name + "." + item.key(),
             item.value(), lines);
  }
}

json ValueJson(const std::string& text) {
  const TestValue value = ReadValue("", text);
  if (value.kind == TestValue::Kind::kNull) return nullptr;
  if (value.kind == TestValue::Kind::kString &&
      std::ranges::all_of(value.value, absl::ascii_isascii))
    return value.value;
  const json number = json::parse(value.value, nullptr, /*allow_exceptions=*/false);
  const bool is_exact = value.kind == TestValue::Kind::kInteger
                            ? number.is_number_integer()
                            : value.kind == TestValue::Kind::kReal && number.is_number();
  return is_exact ? number : json{{"=", text}};
}

}  // namespace

json JobJson(const sc_host& host, const sc_plugin& plugin) {
  TypeList types;
  json job = {{"entrypoint", host.entrypoint}, {"seed", host.seed}, {"options", json::object()}};
  for (const char* list : {"inputs", "places", "labels", "functions"}) job[list] = json::array();
  for (const sc_option& option : std::span(plugin.options, plugin.option_count))
    job["options"][option.name] = OptionJson(option, host.option(&host, option.name));
  for (uint32_t i = 0; const sc_input_info* input = host.input(&host, i); ++i) {
    job["inputs"].push_back({{"name", input->name},
                             {"type", types.IndexOf(input->type)},
                             {"is_global", input->is_global}});
  }
  for (uint32_t i = 0; const sc_place_info* place = host.place(&host, i); ++i) {
    job["places"].push_back({{"name", place->name},
                             {"type", types.IndexOf(place->type)},
                             {"bit_width", place->bit_width}});
  }
  for (uint32_t id = 1; const sc_label_info* label = host.label(&host, id); ++id) {
    job["labels"].push_back({{"id", id},
                             {"file", ToUtf8(label->file)},
                             {"line", label->line},
                             {"function", label->function},
                             {"criterion", label->criterion},
                             {"predicate", ToUtf8(label->predicate)}});
  }
  for (uint32_t i = 0; const sc_function_info* function = host.function(&host, i); ++i) {
    job["functions"].push_back({{"name", function->name},
                                {"file", ToUtf8(function->file)},
                                {"line", function->line},
                                {"text", ToUtf8(function->text)}});
  }
  job["types"] = types.types();
  return job;
}

std::vector<std::string> LinesOfTest(const json& test) {
  std::vector<std::string> lines;
  for (const auto& [name, value] : test.get_ref<const json::object_t&>())
    AddLines(name, value, lines);
  return lines;
}

json TestJson(const std::vector<std::string>& lines) {
  json test = json::object();
  for (const std::string& line : lines) {
    const std::pair<std::string, std::string> sides =
        absl::StrSplit(line, absl::MaxSplits(" = ", 1));
    test[sides.first] = ValueJson(sides.second);
  }
  return test;
}

}  // namespace seacoral
