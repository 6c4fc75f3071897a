#include "seacoral/model/draw_order.h"

namespace seacoral {

void DrawOrder::DrawInputs() {
  std::vector<uint32_t> likely;
  for (uint32_t i = 0; i < model_.lengths.size(); ++i) {
    if (model_.lengths[i].is_likely) likely.push_back(i);
  }
  if (!likely.empty()) DrawDepartures(likely);
  for (const Global& global : model_.globals) {
    if (global.is_target) AddTarget(global);
  }
  // The set-up comes first, because it decides which arguments are built by calls.
  if (const int set_up = FindGlobal(model_, Global::kSetUp); set_up >= 0) DrawGlobal(set_up);
  for (uint32_t i = 0; i < model_.parameters.size(); ++i) DrawParameter(i);
  for (uint32_t i = 0; i < model_.globals.size(); ++i) {
    if (model_.globals[i].is_input && model_.globals[i].role != Global::kSetUp) DrawGlobal(i);
  }
}

void DrawOrder::VisitLeaf(const Part& part) {
  const Type& type = TypeOf(part);
  if (!HasValues(model_, type)) return LeaveZero(part);
  if (!type.functions.empty()) return DrawFunction(part);
  const auto as_stated = [&] {
    if (type.kind == Type::kPointer) return DrawPointer(part, type, false);
    type.length ? DrawSize(part, *type.length) : DrawScalar(part);
  };
  if (!type.likely_length) return as_stated();
  IfDeparts(*type.likely_length, as_stated, [&] {
    if (IsScalar(type)) return DrawSize(part, *type.likely_length);
    if (type.likely_place != Type::kOwn) return DrawPlace(part);
    DrawPointer(part, WithLikelyLength(model_, type), true);
  });
}

void DrawOrder::VisitRecord(const Part& part) {
  const Type& type = TypeOf(part);
  WithOwnLengths(type, [&] {
    if (type.kind == Type::kStruct) {
      for (const Type::Field& field : type.fields) DrawMember(part, field);
    } else if (HasValues(model_, type)) {
      DrawUnion(part);
    }
  });
}

void DrawOrder::VisitElements(const Part& whole, uint64_t count) {
  if (HasValues(model_, TypeOf(whole))) DrawElements(whole, TypeOf(whole), count);
}

void DrawOrder::DrawElements(const Part& whole, const Type& type, uint64_t count) {
  if (!IsPlainScalar(ElementTypeOf(whole))) return DrawEachElement(whole, count);
  DrawScalars(whole, count, type.extent == Type::kString);
}

}  // namespace seacoral
