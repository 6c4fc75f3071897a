#include "lib/api/worker/unit_view.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/support/files.h"
#include "seacoral/model/input_name.h"
#include "seacoral/model/test_notation.h"
#include "seacoral/model/test_value.h"

namespace seacoral {
namespace {

constexpr size_t kMostPlaces = 1024;
constexpr uint64_t kElementsPlaced = 4;
constexpr uint32_t kPointersFollowed = 2;

uint32_t InputKind(const Type& type) {
  switch (type.kind) {
    case Type::kBool:
      return SC_INPUT_BOOL;
    case Type::kInteger:
    case Type::kEnum:
      return type.is_signed ? SC_INPUT_SIGNED : SC_INPUT_UNSIGNED;
    case Type::kFloat:
      return SC_INPUT_FLOAT;
    case Type::kPointer:
      return SC_INPUT_POINTER;
    case Type::kArray:
      return SC_INPUT_ARRAY;
    case Type::kStruct:
      return SC_INPUT_STRUCT;
    case Type::kUnion:
      return SC_INPUT_UNION;
    default:
      return SC_INPUT_OTHER;
  }
}

uint64_t ElementCount(const Type& type) {
  if (type.kind == Type::kArray || type.extent == Type::kFixed) return type.count;
  return type.kind == Type::kPointer && type.extent == Type::kOne ? 1 : 0;
}

}  // namespace

UnitView::UnitView(const UnitCode& code, const NamedInputs& named)
    : code_(code), types_(code.model.types.size()) {
  for (size_t id = 0; id < types_.size(); ++id) {
    const Type& type = code.model.types[id];
    AddFields(type, fields_.emplace_back());
    std::vector<sc_enumerator>& enumerators = enumerators_.emplace_back();
    for (const Type::Enumerator& one : type.enumerators)
      enumerators.push_back({one.name.c_str(), one.value});
    const bool has_elements = type.kind == Type::kArray || IsModelledPointer(type);
    types_[id] = {.size = sizeof(sc_type_info),
                  .kind = InputKind(type),
                  .name = Keep(TypeText(type)),
                  .bytes = type.size,
                  .fields = fields_.back().data(),
                  .field_count = fields_.back().size(),
                  .enumerators = enumerators.data(),
                  .enumerator_count = enumerators.size(),
                  .element = has_elements ? &types_[type.element] : nullptr,
                  .count = ElementCount(type),
                  .is_string = type.extent == Type::kString};
  }
  for (const NamedInputs::Input& input : named.inputs()) {
    const sc_type_info& type = types_[input.type];
    inputs_.push_back(
        {sizeof(sc_input_info), type.kind, input.name.c_str(), type.bytes, input.is_global, &type});
  }
}

const std::vector<sc_place_info>& UnitView::Places() {
  std::call_once(has_places_, &UnitView::FindPlaces, this);
  return places_;
}

const std::vector<sc_function_info>& UnitView::Functions() {
  std::call_once(has_functions_, &UnitView::ReadFunctions, this);
  return functions_;
}

void UnitView::AddFields(const Type& record, std::vector<sc_field>& fields) const {
  for (const Type::Field& field : record.fields) {
    if (field.name.empty()) {
      AddFields(code_.model.types[field.type], fields);
    } else {
      fields.push_back({field.name.c_str(), &types_[field.type], field.bit_width});
    }
  }
}

// Breadth first, so that the limit cuts off the deepest.
void UnitView::FindPlaces() {
  struct Part {
    std::string name;
    const sc_type_info* type = nullptr;
    uint32_t pointers = 0;
    uint32_t bit_width = 0;
  };
  const InputModel& model = code_.model;
  std::deque<Part> parts;
  for (const Parameter& parameter : model.parameters)
    parts.push_back({RootText(parameter.name), &types_[parameter.type]});
  for (const Global& global : model.globals) {
    const bool is_plain =
        IsOfProgram(global) || global.role == Global::kAnswers || global.role == Global::kRegisters;
    if (global.is_input && is_plain)
      parts.push_back({"::" + RootText(global.name), &types_[global.type]});
  }
  for (; !parts.empty() && places_.size() < kMostPlaces; parts.pop_front()) {
    const Part& part = parts.front();
    const sc_type_info& type = *part.type;
    const Type& whole = model.types[part.type - types_.data()];
    const bool is_pointer = whole.kind == Type::kPointer;
    const uint32_t pointers = part.pointers + (is_pointer ? 1 : 0);
    if (pointers > std::min(kPointersFollowed, model.depth.limit()) || whole.is_stream) continue;
    if (IsScalar(whole) || type.is_string) {
      places_.push_back({sizeof(sc_place_info), Keep(part.name), &type, part.bit_width});
      continue;
    }
    const bool is_arrow =
        is_pointer && type.count == 1 && type.element != nullptr && type.element->field_count > 0;
    const sc_type_info& record = is_arrow ? *type.element : type;
    for (const sc_field& field : std::span(record.fields, record.field_count)) {
      parts.push_back({part.name + (is_arrow ? "->" : ".") + field.name, field.type, pointers,
                       field.bit_width});
    }
    const uint64_t most = type.count == 0 && is_pointer ? model.array_length.limit() : type.count;
    for (uint64_t i = 0;
         type.element != nullptr && !is_arrow && i < std::min(most, kElementsPlaced); ++i)
      parts.push_back({part.name + "[" + std::to_string(i) + "]", type.element, pointers});
  }
}

void UnitView::ReadFunctions() {
  std::map<std::string, std::vector<std::string>> lines_by_file;
  for (const FunctionLines& definition : code_.definitions) {
    std::vector<std::string>& lines = lines_by_file[definition.file];
    if (lines.empty()) lines = absl::StrSplit(ReadFile(definition.file).value_or(""), '\n');
    const size_t end = std::min<size_t>(definition.last_line, lines.size());
    const size_t start = std::min<size_t>(definition.first_line - 1, end);
    functions_.push_back({sizeof(sc_function_info), definition.first_line,
                          definition.function.c_str(),
                          Keep(DisplayPath(definition.file, code_.project_dir)),
                          Keep(absl::StrJoin(lines.begin() + start, lines.begin() + end, "\n"))});
  }
}

const char* UnitView::Keep(std::string text) {
  const std::scoped_lock lock(mutex_);
  return texts_.emplace_back(std::move(text)).c_str();
}

}  // namespace seacoral
