#include "seacoral/model/wire.h"

#include <algorithm>

#include "lib/support/message_fields.h"
#include "seacoral/c_unit.pb.h"

namespace seacoral {
namespace {

using Slots = google::protobuf::RepeatedPtrField<pb::CInputs::Slot>;
using Variables = google::protobuf::RepeatedPtrField<pb::CInputs::Variable>;

void WritePointer(const Pointer& pointer, pb::CInputs::Pointer& message) {
  if (pointer.kind == Pointer::kObject) message.set_object(pointer.object);
  if (pointer.kind == Pointer::kGlobal) message.set_global(pointer.name);
  if (pointer.kind == Pointer::kFunction) message.set_function(pointer.name);
  message.set_offset(pointer.offset);
}

Pointer ReadPointer(const pb::CInputs::Pointer& message) {
  if (message.has_global()) return {Pointer::kGlobal, 0, message.global(), message.offset()};
  if (message.has_function()) return {Pointer::kFunction, 0, message.function()};
  return {Pointer::kObject, message.object(), "", message.offset()};
}

void WriteSlots(const Value& value, Path& path, Slots& slots) {
  if (value.bits || value.pointer) {
    pb::CInputs::Slot& slot = *slots.Add();
    slot.set_path(path.Spell().suffix);
    value.pointer ? WritePointer(*value.pointer, *slot.mutable_pointer())
                  : slot.set_bits(*value.bits);
  }
  for (const Value& part : value.parts) {
    path.steps.push_back(part.step);
    WriteSlots(part, path, slots);
    path.steps.pop_back();
  }
}

// A slot whose path is malformed names nothing, and is ignored as one of an unknown name is.
void ReadSlots(const Slots& slots, Value& value) {
  for (const pb::CInputs::Slot& slot : slots) {
    const std::optional<Path> path = Path::Parse("", slot.path());
    if (!path || std::ranges::count(path->steps, Path::Step::kPointee, &Path::Step::kind) > 0)
      continue;
    const bool has_target = slot.pointer().target_case() != pb::CInputs::Pointer::TARGET_NOT_SET;
    has_target ? value.SetPointer(*path, ReadPointer(slot.pointer()))
               : value.SetBits(*path, slot.bits());
  }
}

void WriteVariables(const Value& all, Variables& variables) {
  Path path;
  for (const Value& value : all.parts) {
    pb::CInputs::Variable& variable = *variables.Add();
    variable.set_name(value.step.member);
    WriteSlots(value, path, *variable.mutable_slots());
  }
}

void ReadVariables(const Variables& variables, Value& all) {
  for (const pb::CInputs::Variable& variable : variables) {
    if (!variable.name().empty()) ReadSlots(variable.slots(), all.Member(variable.name()));
  }
}

void WritePlace(const Outcome::Place& place, pb::COutcome::Place& message) {
  if (place.root == Outcome::Place::kResult) message.set_result(true);
  if (place.root == Outcome::Place::kObject) message.set_object(place.object);
  if (place.root == Outcome::Place::kGlobal) message.set_global(place.global);
  const Spelling around = Spell(place);
  message.set_before(around.prefix);
  message.set_after(around.suffix);
}

bool ReadPlace(const pb::COutcome::Place& message, Outcome::Place& place) {
  const std::optional<Outcome::Place> parsed = ParsePlace(message.before(), message.after());
  if (!parsed) return false;
  // The roots are numbered as the fields that hold them.
  place = {static_cast<Outcome::Place::Root>(message.root_case()), message.object(),
           message.global(), parsed->path, parsed->is_sign};
  return true;
}

void WriteCheck(const Outcome::Check& check, pb::COutcome::Check& message) {
  if (check.place.root != Outcome::Place::kNowhere)
    WritePlace(check.place, *message.mutable_place());
  message.set_type(check.type);
  message.set_is_null(check.kind == Outcome::Check::kNull);
  if (check.kind == Outcome::Check::kBits) message.set_bits(check.bytes);
  if (check.kind == Outcome::Check::kText) message.set_text(check.bytes);
  if (check.kind == Outcome::Check::kPointer)
    WritePointer(check.pointer, *message.mutable_pointer());
}

bool ReadCheck(const pb::COutcome::Check& message, Outcome::Check& check) {
  check = {.type = message.type(),
           .bytes = message.has_text() ? message.text() : message.bits(),
           .pointer = ReadPointer(message.pointer())};
  if (message.has_is_null())
    check.kind = message.is_null() ? Outcome::Check::kNull : Outcome::Check::kNotNull;
  if (message.has_text()) check.kind = Outcome::Check::kText;
  if (message.has_pointer()) check.kind = Outcome::Check::kPointer;
  return ReadPlace(message.place(), check.place);
}

}  // namespace

SC_MESSAGE_FIELDS(Spelling, prefix, suffix);
SC_MESSAGE_FIELDS(Type::Field, name, type, bit_offset, bit_width, is_const, call);
SC_MESSAGE_FIELDS(Type::Function, name, accessor);
SC_MESSAGE_FIELDS(Type::Enumerator, name, value);
SC_MESSAGE_FIELDS(Type, kind, spelling, size, alignment, is_signed, is_character, enumerators,
                  fields, element, count, names, prototype, extent, non_null, length, own_lengths,
                  functions, is_inferred, likely_length, likely_place, is_retyped, element_source,
                  is_blank, is_enlarged, is_tagged, is_stream);
SC_MESSAGE_FIELDS(Parameter, name, type, spelling, pointee, points_to_const, elements);
SC_MESSAGE_FIELDS(Prototype, parameters, result, is_variadic, signature);
SC_MESSAGE_FIELDS(Global, name, identifier, type, source, accessor, is_input, may_keep, is_static,
                  is_const, is_volatile, is_defined, is_target, is_declared, has_initializer,
                  is_ignored, role);
SC_MESSAGE_FIELDS(Bound, value, fixed, ceiling);
SC_MESSAGE_FIELDS(Target, int_size, long_size, pointer_size, float_size, double_size,
                  long_double_size, has_x87_long_double, is_char_signed, is_big_endian,
                  long_long_alignment);
SC_MESSAGE_FIELDS(InputModel::Length, greatest, is_likely, count);
SC_MESSAGE_FIELDS(InputModel::Call, callee, arguments, object, makes_object, initializes,
                  may_repeat, returns_status, result_kind, moves_object);
SC_MESSAGE_FIELDS(InputModel, types, parameters, result, globals, lengths, array_length,
                  string_length, depth, empty_blocks, calls, target);
SC_MESSAGE_FIELDS(Stub::Argument, use, size, is_optional);
SC_MESSAGE_FIELDS(Stub, name, kind, prototype, arguments, result, most, answers, source,
                  never_returns, real_one_varies, stream_function);
SC_MESSAGE_FIELDS(Callee, name, caller, source, file, line, is_static, result, result_size,
                  body_line);
SC_MESSAGE_FIELDS(CSource, path, id, labelled, site_labels, is_fixture, macros, flags,
                  labelled_flags, replaced_inside, replaced_outside, has_foreign_assembly);
SC_MESSAGE_FIELDS(OpeningAssert, first_line, last_line, condition);
SC_MESSAGE_FIELDS(FunctionLines, function, file, first_line, last_line);
SC_MESSAGE_FIELDS(UnitCode, model, sources, harness, entry, init, oracle, seek_oracle_failures,
                  ignored_kinds, test_timeout, clang, source_flags, labelled_flags, link_flags,
                  project_dir, external_calls, defines_main, opening_asserts, shadowing,
                  main_declaration, stubs, surroundings, has_unordered_calls, has_fixed_addresses,
                  entry_is_variadic, has_assembly, keeps_c_locale, depends_on_target, machine,
                  triple, definitions);
SC_MESSAGE_FIELDS(Outcome::Access, address, size, is_write, value, count);
SC_MESSAGE_FIELDS(Outcome::Stream, kind, number, written, is_closed);
SC_MESSAGE_FIELDS(Outcome, exit_status, freed, varies, calls, has_more_calls, accesses,
                  has_more_accesses, blocks_gained, streams);

pb::CUnit ToMessage(const UnitCode& code) {
  pb::CUnit message;
  CopyToMessage(code, message);
  return message;
}

std::shared_ptr<const UnitCode> ReadUnitCode(const pb::CUnit& message) {
  const auto code = std::make_shared<UnitCode>();
  CopyFromMessage(message, *code);
  return code;
}

pb::CInputs ToMessage(const TestInputs& inputs) {
  pb::CInputs message;
  Path path;
  for (const TestInputs::Object& object : inputs.objects) {
    pb::CInputs::Object& added = *message.add_objects();
    added.set_length(object.length);
    WriteSlots(object.value, path, *added.mutable_slots());
  }
  WriteVariables(inputs.globals, *message.mutable_globals());
  WriteVariables(inputs.arguments, *message.add_calls()->mutable_arguments());
  return message;
}

TestInputs ReadInputs(const pb::CInputs& message) {
  TestInputs inputs;
  for (const pb::CInputs::Object& object : message.objects()) {
    ReadSlots(object.slots(), inputs.objects.emplace_back(object.length()).value);
  }
  ReadVariables(message.globals(), inputs.globals);
  if (!message.calls().empty()) ReadVariables(message.calls(0).arguments(), inputs.arguments);
  return inputs;
}

std::string Serialize(const TestInputs& inputs) { return ToMessage(inputs).SerializeAsString(); }

std::string Serialize(const Outcome& outcome) {
  pb::COutcome message;
  CopyToMessage(outcome, message);
  for (const Outcome::Check& check : outcome.checks) WriteCheck(check, *message.add_checks());
  for (const Outcome::Check& check : outcome.kept) WriteCheck(check, *message.add_kept());
  return message.SerializeAsString();
}

absl::StatusOr<TestInputs> ParseInputs(absl::string_view bytes) {
  pb::CInputs message;
  if (message.ParseFromArray(bytes.data(), bytes.size())) return ReadInputs(message);
  return absl::DataLossError("the test is malformed");
}

absl::StatusOr<Outcome> ParseOutcome(absl::string_view bytes) {
  pb::COutcome message;
  Outcome outcome;
  bool is_whole = message.ParseFromArray(bytes.data(), bytes.size());
  CopyFromMessage(message, outcome);
  for (const auto& check : message.checks())
    is_whole &= ReadCheck(check, outcome.checks.emplace_back());
  for (const auto& check : message.kept())
    is_whole &= ReadCheck(check, outcome.kept.emplace_back());
  if (is_whole) return outcome;
  return absl::DataLossError("the results of the test are malformed");
}

}  // namespace seacoral
