#include "lib/c/replay/observe.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "lib/c/unit/harness.h"
#include "lib/c/unit/stream_code/streams.h"
#include "lib/c/unit/streams.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using Check = Outcome::Check;
using Place = Outcome::Place;

constexpr size_t kMostObserved = 20000;
constexpr uint64_t kMostBytes = 1 << 16;  // Of one object.
constexpr uint64_t kMostCharacters = 1024;
constexpr int kMostDepth = 16;

// The string that the memory starts with, if that is printable text of plain characters.
std::optional<absl::string_view> TextIn(const Type& element, absl::string_view memory) {
  const absl::string_view text = memory.substr(0, memory.find('\0'));
  const bool is_text =
      IsPlainChar(element) && text.size() < std::min<size_t>(memory.size(), kMostCharacters) &&
      std::ranges::all_of(
          text, [](char c) { return absl::ascii_isprint(c) || absl::ascii_isspace(c); });
  return is_text ? std::optional(text) : std::nullopt;
}

// Reads the memory of a paused run, and notes what it finds as checks.
class MemoryReader : public Walk {
 public:
  MemoryReader(const InputModel& model, const Instance& instance, const ReplayServer::Reply& paused,
               ReplayServer* server, bool spells_out)
      : Walk(model),
        instance_(instance),
        paused_(paused),
        server_(*server),
        spells_out_(spells_out) {}

  Outcome Run() && {
    if (paused_.objects.size() != instance_.objects.size()) return outcome_;
    const bool has_result = paused_.head.kind == SC_REPLY_AFTER_CALL;
    const size_t objects = paused_.objects.size();
    std::vector<std::pair<uint64_t, uint64_t>> places;
    places.reserve(objects + 1 + model_.globals.size());
    for (const uint64_t object : paused_.objects) places.emplace_back(object, kMostBytes);
    places.emplace_back(paused_.head.result, has_result ? BytesOf(model_.result.type) : 0);
    std::vector<const Global*> globals;
    for (uint32_t i = 0; i < model_.globals.size(); ++i) {
      const Global& global = model_.globals[i];
      if (global.is_const || !(IsOfProgram(global) || global.role == Global::kBuilt)) continue;
      globals.push_back(&global);
      places.emplace_back(paused_.globals[i], BytesOf(global.type));
    }
    const std::vector<ReplayServer::Memory> memory = server_.Peek(places);

    for (uint32_t i = 0; i < objects; ++i) {
      if (memory[i].head.region != SC_HEAP) outcome_.freed.push_back(i);
    }
    ReadVariable({Place::kResult}, model_.result.type, memory[objects].bytes);
    for (uint32_t i = 0; i < objects; ++i) {
      const Part pointer = {instance_.object(i).type};
      root_ = {Place::kObject, i};
      if (memory[i].head.region == SC_HEAP && !IsOfStream(model_, instance_, instance_.objects[i]))
        ReadBlock(pointer, memory[i].bytes, TypeOf(pointer).extent != Type::kOne);
    }
    for (size_t i = 0; i < globals.size(); ++i)
      ReadVariable({Place::kGlobal, 0, globals[i]->name}, globals[i]->type,
                   memory[objects + 1 + i].bytes);
    if (has_result) ReadStreams();
    return std::move(outcome_);
  }

 private:
  void ReadStreams() {
    const int index = FindGlobal(model_, Global::kStreamResults);
    if (index < 0) return;
    std::array<sc_stream_result, SC_MAX_STREAMS> results = {};
    const std::string bytes = server_.Peek(paused_.globals[index], sizeof results).bytes;
    std::memcpy(results.data(), bytes.data(), std::min(bytes.size(), sizeof results));
    for (const sc_stream_result& result : results) {
      if (result.kind < SC_GIVEN || result.kind > SC_DESCRIPTOR ||
          (result.written == 0 && result.is_closed == 0)) {
        continue;
      }
      Outcome::Stream stream = {static_cast<Outcome::Stream::Kind>(result.kind - SC_GIVEN),
                                static_cast<uint32_t>(result.descriptor)};
      if (result.kind == SC_GIVEN) {
        stream.number =
            std::ranges::find(paused_.objects, result.file.number) - paused_.objects.begin();
        if (stream.number == paused_.objects.size() ||
            !model_.types[instance_.object(stream.number).type].is_stream) {
          continue;
        }
      }
      if (result.written > 0)
        stream.written = server_.Peek(result.bytes.number, result.written).bytes;
      stream.is_closed = result.is_closed != 0;
      outcome_.streams.push_back(std::move(stream));
    }
    std::ranges::sort(outcome_.streams, {}, [](const Outcome::Stream& stream) {
      return std::pair(stream.kind, stream.number);
    });
  }

  Place PlaceOf(const Part& part) const {
    return {root_.root, root_.object, root_.global, part.path};
  }

  void Add(const Part& part, Check::Kind kind, absl::string_view bytes = "",
           const Pointer& target = {}) {
    outcome_.checks.push_back({PlaceOf(part), part.type, kind, std::string(bytes), target});
  }

  bool IsFull() const { return outcome_.checks.size() >= kMostObserved; }

  uint64_t BytesOf(uint32_t type) const { return std::min(model_.types[type].size, kMostBytes); }

  void ReadVariable(const Place& root, uint32_t type, absl::string_view bytes) {
    root_ = root;
    memory_ = bytes;
    Visit({type});
  }

  void ReadBlock(const Part& pointer, absl::string_view bytes, bool is_array) {
    const absl::string_view outer = std::exchange(memory_, bytes);
    is_array ? VisitElements({pointer.type, pointer.path}, UINT64_MAX)
             : Visit({TypeOf(pointer).element, pointer.path.Pointee()});
    memory_ = outer;
  }

  void Visit(const Part& part) override {
    if (!IsFull() && part.offset() < memory_.size()) Walk::Visit(part);
  }

  void VisitLeaf(const Part& part) override {
    const Type& type = TypeOf(part);
    if (part.bit_offset + BitsOf(model_, part) > 8 * memory_.size()) return;
    if (IsScalar(type))
      Add(part, Check::kBits, Extract(memory_, part.bit_offset, type, part.bit_width));
    if (type.kind == Type::kPointer)
      ReadPointer(part,
                  absl::Int128Low64(ToInteger(memory_.substr(part.offset(), type.size), false)));
  }

  void VisitRecord(const Part& part) override {
    const std::vector<Type::Field>& fields = TypeOf(part).fields;
    if (TypeOf(part).kind == Type::kStruct) return Walk::VisitRecord(part);
    // Which member is active is unknown, but whichever it is has set the bytes of the smallest.
    const auto smallest = std::ranges::min_element(fields, {}, [&](const Type::Field& field) {
      return std::pair(model_.types[field.type].size, !IsInteger(model_.types[field.type]));
    });
    const auto is_pointer = [&](const Type::Field& field) {
      return model_.types[field.type].kind == Type::kPointer;
    };
    if (smallest != fields.end() && std::ranges::none_of(fields, is_pointer) &&
        IsScalar(model_.types[smallest->type]))
      Visit(part.Member(*smallest));
  }

  void VisitElements(const Part& whole, uint64_t count) override {
    const Type& type = ElementTypeOf(whole);
    if (type.size == 0) return;
    count = std::min(count, (memory_.size() - whole.offset()) / type.size);
    uint64_t first = 0;
    if (const auto text = TextIn(type, memory_.substr(whole.offset(), count));
        text && !text->empty()) {
      Add({TypeOf(whole).element, whole.path}, Check::kText, *text);
      if (!spells_out_) first = text->size() + 1;
    }
    for (uint64_t i = first; i < count && !IsFull(); ++i) Visit(Element(whole, i));
  }

  // The input object or global that the address is in, or at the end of.
  std::optional<Pointer> Name(uint64_t address) const {
    const auto within = [&](Pointer name, uint64_t begin,
                            Pointees pointees) -> std::optional<Pointer> {
      const uint64_t size = model_.types[pointees.type].size;
      if (size == 0 || address < begin || address > begin + (pointees.count * size))
        return std::nullopt;
      name.offset = (address - begin) % size == 0 ? (address - begin) / size : UINT64_MAX;
      return name;
    };
    std::optional<Pointer> name;
    for (uint32_t i = 0; i < paused_.objects.size() && !name; ++i) {
      const Type& pointer = model_.types[instance_.object(i).type];
      name = within({Pointer::kObject, i}, paused_.objects[i],
                    {pointer.element,
                     instance_.object(i).length + (pointer.extent == Type::kString ? 1 : 0)});
    }
    for (uint32_t i = 0; i < model_.globals.size() && !name; ++i) {
      const Global& global = model_.globals[i];
      if (IsOfProgram(global))
        name = within({Pointer::kGlobal, 0, global.name}, paused_.globals[i],
                      PointeesIn(model_, global));
    }
    return name;
  }

  uint64_t AddressOf(const Type::Function& function) {
    if (functions_.empty()) functions_ = InputFunctions(model_);
    return paused_.globals[model_.globals.size() +
                           std::distance(functions_.begin(), functions_.find(function.name))];
  }

  void ReadPointer(const Part& part, uint64_t address) {
    if (address == 0) return Add(part, Check::kNull);
    for (const Type::Function& function : TypeOf(part).functions) {
      if (AddressOf(function) == address)
        return Add(part, Check::kPointer, "", {Pointer::kFunction, 0, function.name});
    }
    if (const std::optional<Pointer> name = Name(address)) {
      if (name->kind == Pointer::kObject && std::ranges::count(outcome_.freed, name->object) > 0)
        return;
      return name->offset == UINT64_MAX ? Add(part, Check::kNotNull)
                                        : Add(part, Check::kPointer, "", *name);
    }
    const Type& pointee = ElementTypeOf(part);
    const ReplayServer::Memory memory = server_.Peek(address, pointee.size > 0 ? kMostBytes : 1);
    // What is neither ours nor the program's is dangling, unset, or the C library's.
    if (memory.head.region == SC_ELSEWHERE) return;
    const bool on_heap = memory.head.region == SC_HEAP;
    const bool is_new = depth_ < kMostDepth && visited_.insert(address).second;
    // The exported test sees a pointer to void or to an incomplete type, and cannot look behind it.
    if (TypeOf(part).is_retyped) return Add(part, Check::kNotNull);
    if (const auto text = TextIn(pointee, memory.bytes)) {
      Add(part, Check::kText, *text);
      if (!spells_out_) return;
    }
    Add(part, Check::kNotNull);
    if (!is_new || pointee.size == 0) return;
    // A larger block that starts with a struct is as likely to have a payload as to be an array.
    const bool is_array = on_heap && memory.bytes.size() > pointee.size &&
                          memory.bytes.size() % pointee.size == 0 && !EndsInArray(pointee);
    ++depth_;
    ReadBlock(part, memory.bytes, is_array);
    --depth_;
  }

  bool EndsInArray(const Type& type) const {
    if (type.fields.empty()) return false;
    const Type& last = model_.types[type.fields.back().type];
    return type.is_enlarged || (last.kind == Type::kArray && last.count <= 1);
  }

  const Instance& instance_;
  const ReplayServer::Reply& paused_;
  ReplayServer& server_;
  const bool spells_out_;
  std::map<std::string, std::string> functions_;
  Place root_;
  absl::string_view memory_;  // Of the variable or block that is being read.
  int depth_ = 0;             // The pointers followed to it.
  std::set<uint64_t> visited_;
  Outcome outcome_;
};

}  // namespace

Outcome Observe(const InputModel& model, const Instance& instance,
                const ReplayServer::Reply& paused, ReplayServer* server, bool spells_out) {
  return MemoryReader(model, instance, paused, server, spells_out).Run();
}

void AddInteractions(const ReplayServer::Reply& ended, Outcome* outcome) {
  for (const absl::string_view call : absl::StrSplit(ended.calls, '\n', absl::SkipEmpty())) {
    outcome->calls.emplace_back(call);
  }
  for (const sc_access& access : ended.accesses) {
    outcome->accesses.push_back(
        {access.address, access.size, access.is_write != 0, access.value, access.count});
  }
  outcome->has_more_calls = ended.head.has_more_calls != 0;
  outcome->has_more_accesses = ended.head.has_more_accesses != 0;
}

std::vector<Check> SetKeptApart(std::vector<Check> before, Outcome& after) {
  if (before.empty()) return before;
  std::map<std::reference_wrapper<const Check>, bool, std::less<Check>> still_holds;
  for (const Check& check : before) still_holds.emplace_hint(still_holds.end(), check, false);
  for (Check& check : std::exchange(after.checks, {})) {
    const auto held = still_holds.find(check);
    if (held != still_holds.end()) held->second = true;
    (held != still_holds.end() ? after.kept : after.checks).push_back(std::move(check));
  }
  std::vector<Check> overwritten;
  for (const auto& [check, holds] : still_holds) {
    if (!holds) overwritten.push_back(check);
  }
  return overwritten;
}

}  // namespace seacoral
