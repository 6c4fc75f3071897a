#include "lib/c/replay/observe.h"

#include <algorithm>
#include <set>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/types.h"

namespace seacoral {
namespace {

using Check = pb::COutcome::Check;
using Place = pb::COutcome::Place;

constexpr int kMostObserved = 20000;
constexpr uint64_t kMostBytes = 1 << 16;  // Of one object.
constexpr uint64_t kMostCharacters = 1024;
constexpr int kMostDepth = 16;

// Lvalues are built around the root's name, which only the exporter knows.
Place Grouped(Place place) {
  if (!place.before().starts_with('*')) return place;
  place.set_before("(" + place.before());
  place.set_after(place.after() + ")");
  return place;
}

Place Element(const Place& array, uint64_t index) {
  Place place = Grouped(array);
  place.set_after(IndexPath(place.after(), index));
  return place;
}

Place Pointee(Place pointer) {
  pointer.set_before("*" + pointer.before());
  return pointer;
}

Place Member(Place record, const pb::Type::Field& field) {
  if (field.name().empty()) return record;
  const bool through_pointer = record.before().starts_with('*');
  if (through_pointer) record.set_before(record.before().substr(1));
  record = Grouped(std::move(record));
  record.set_after(record.after() + (through_pointer ? "->" : ".") + field.name());
  return record;
}

bool IsText(absl::string_view characters) {
  return std::ranges::all_of(
      characters, [](char c) { return absl::ascii_isprint(c) || absl::ascii_isspace(c); });
}

bool IsPlainChar(const pb::Type& type) {
  return type.is_character() && type.spelling().prefix().starts_with("char");
}

class Observer {
 public:
  Observer(const pb::InputModel& model, const Instance& instance, const ReplayServer::Reply& paused,
           ReplayServer* server, bool spells_out)
      : model_(model),
        instance_(instance),
        paused_(paused),
        server_(*server),
        spells_out_(spells_out) {}

  pb::COutcome Run() && {
    if (paused_.objects.size() != instance_.objects.size()) return outcome_;
    std::vector<ReplayServer::Memory> blocks;
    for (uint32_t i = 0; i < paused_.objects.size(); ++i) {
      blocks.push_back(server_.Peek(paused_.objects[i], kMostBytes));
      if (blocks.back().head.region != SC_HEAP) outcome_.add_freed(i);
    }
    Place place;
    place.set_result(true);
    if (paused_.head.kind == SC_REPLY_AFTER_CALL) {
      Variable(model_.result().type(), paused_.head.result, place);
    }
    for (uint32_t i = 0; i < blocks.size(); ++i) {
      const pb::Type& pointer = PointerTo(i);
      place.set_object(i);
      if (blocks[i].head.region != SC_HEAP) continue;
      if (pointer.extent() == pb::Type::ONE) {
        Value(pointer.element(), blocks[i].bytes, 0, 0, Pointee(place), 0);
      } else {
        Elements(pointer.element(), blocks[i].bytes, place, 0);
      }
    }
    for (int i = 0; i < model_.globals_size(); ++i) {
      const pb::Global& global = model_.globals(i);
      place.set_global(global.name());
      if (!global.is_const() && (IsOfProgram(global) || global.role() == pb::Global::BUILT))
        Variable(global.type(), paused_.globals[i], place);
    }
    std::ranges::reverse(*outcome_.mutable_left());
    return std::move(outcome_);
  }

 private:
  const pb::Type& PointerTo(uint32_t object) const {
    return model_.types(instance_.holders[instance_.objects[object]].type);
  }

  Check* Add(const Place& place, uint32_t type) {
    Check* check = outcome_.add_checks();
    *check->mutable_place() = place;
    check->set_type(type);
    return check;
  }

  void Variable(uint32_t type, uint64_t address, const Place& place) {
    const uint64_t size = std::min(model_.types(type).size(), kMostBytes);
    if (size > 0) Value(type, server_.Peek(address, size).bytes, 0, 0, place, 0);
  }

  void Value(uint32_t id, absl::string_view memory, uint64_t bit_offset, uint32_t width,
             const Place& place, int depth) {
    const pb::Type& type = model_.types(id);
    if (outcome_.checks_size() >= kMostObserved || bit_offset / 8 >= memory.size()) return;
    const absl::string_view own = memory.substr(bit_offset / 8, type.size());
    if (type.kind() == pb::Type::ARRAY) return Elements(type.element(), own, place, depth);
    if (IsRecord(type)) return Record(type, own, place, depth);
    if (bit_offset + (width > 0 ? width : 8 * type.size()) > 8 * memory.size()) return;
    if (type.kind() == pb::Type::POINTER) {
      Pointer(id, absl::Int128Low64(ToInteger(own, false)), place, depth);
    } else if (IsScalar(type)) {
      Add(place, id)->set_bits(Extract(memory, bit_offset, type, width));
    }
  }

  void Record(const pb::Type& type, absl::string_view memory, const Place& place, int depth) {
    const auto visit = [&](const pb::Type::Field& field) {
      Value(field.type(), memory, field.bit_offset(), field.bit_width(), Member(place, field),
            depth);
    };
    if (type.kind() == pb::Type::STRUCT) {
      std::ranges::for_each(type.fields(), visit);
      return;
    }
    // Which member is active is unknown, but whichever it is has set the bytes of the smallest.
    const auto smallest =
        std::ranges::min_element(type.fields(), {}, [&](const pb::Type::Field& field) {
          const pb::Type& member = model_.types(field.type());
          return std::pair(member.size(), !IsInteger(member));
        });
    const bool holds_pointer =
        std::ranges::any_of(type.fields(), [&](const pb::Type::Field& field) {
          return model_.types(field.type()).kind() == pb::Type::POINTER;
        });
    if (smallest != type.fields().end() && !holds_pointer &&
        IsScalar(model_.types(smallest->type()))) {
      visit(*smallest);
    }
  }

  void Elements(uint32_t id, absl::string_view memory, const Place& array, int depth) {
    const pb::Type& type = model_.types(id);
    if (type.size() == 0) return;
    uint64_t first = 0;
    const size_t end = memory.find('\0');
    if (IsPlainChar(type) && end > 0 && end < std::min<size_t>(memory.size(), kMostCharacters) &&
        IsText(memory.substr(0, end))) {
      Add(array, id)->set_text(std::string(memory.substr(0, end)));
      if (!spells_out_) first = end + 1;
    }
    for (uint64_t i = first;
         i < memory.size() / type.size() && outcome_.checks_size() < kMostObserved; ++i) {
      Value(id, memory, 8 * i * type.size(), 0, Element(array, i), depth);
    }
  }

  // The input object or global that the address is in, or at the end of.
  std::optional<pb::CInputs::Pointer> Name(uint64_t address) const {
    pb::CInputs::Pointer name;
    const auto is_in = [&](uint64_t begin, uint32_t element, uint64_t count) {
      const uint64_t size = model_.types(element).size();
      if (size == 0 || address < begin || address > begin + (count * size)) return false;
      name.set_offset((address - begin) % size == 0 ? (address - begin) / size : UINT64_MAX);
      return true;
    };
    for (uint32_t i = 0; i < paused_.objects.size(); ++i) {
      const uint64_t count = instance_.holders[instance_.objects[i]].length +
                             (PointerTo(i).extent() == pb::Type::STRING ? 1 : 0);
      name.set_object(i);
      if (is_in(paused_.objects[i], PointerTo(i).element(), count)) return name;
    }
    for (int i = 0; i < model_.globals_size(); ++i) {
      if (!IsOfProgram(model_.globals(i))) continue;
      const Target target = TargetOf(model_, model_.globals(i));
      name.set_global(model_.globals(i).name());
      if (is_in(paused_.globals[i], target.type, target.count)) return name;
    }
    return std::nullopt;
  }

  void Pointer(uint32_t id, uint64_t address, const Place& place, int depth) {
    if (address == 0) return Add(place, id)->set_is_null(true);
    if (const std::optional<pb::CInputs::Pointer> name = Name(address)) {
      if (name->has_object() && std::ranges::count(outcome_.freed(), name->object()) > 0) return;
      if (name->offset() == UINT64_MAX) return Add(place, id)->set_is_null(false);
      *Add(place, id)->mutable_pointer() = *name;
      return;
    }
    const uint32_t element = model_.types(id).element();
    const pb::Type& pointee = model_.types(element);
    const ReplayServer::Memory memory = server_.Peek(address, pointee.size() > 0 ? kMostBytes : 1);
    // What is neither ours nor the program's is dangling, unset, or the C library's.
    if (memory.head.region == SC_ELSEWHERE) return;
    const bool on_heap = memory.head.region == SC_HEAP;
    const bool is_new = depth < kMostDepth && visited_.insert(address).second;
    if (on_heap && address == memory.head.block && is_new) *outcome_.add_left() = place;

    // The test's own file knows no more of it.
    if (model_.types(id).is_retyped()) return Add(place, id)->set_is_null(false);
    const size_t end = memory.bytes.find('\0');
    if (IsPlainChar(pointee) && end < std::min<size_t>(memory.bytes.size(), kMostCharacters) &&
        IsText(memory.bytes.substr(0, end))) {
      Add(place, id)->set_text(memory.bytes.substr(0, end));
      if (!spells_out_) return;
    }
    Add(place, id)->set_is_null(false);
    if (!is_new || pointee.size() == 0) return;
    // A larger block that starts with a struct is as likely to have a payload as to be an array.
    const bool is_array = on_heap && memory.bytes.size() > pointee.size() &&
                          memory.bytes.size() % pointee.size() == 0 && !EndsInArray(pointee);
    if (is_array) return Elements(element, memory.bytes, place, depth + 1);
    Value(element, memory.bytes, 0, 0, Pointee(place), depth + 1);
  }

  bool EndsInArray(const pb::Type& type) const {
    if (type.fields().empty()) return false;
    const pb::Type& last = model_.types(type.fields().rbegin()->type());
    return type.is_enlarged() || (last.kind() == pb::Type::ARRAY && last.count() <= 1);
  }

  const pb::InputModel& model_;
  const Instance& instance_;
  const ReplayServer::Reply& paused_;
  ReplayServer& server_;
  const bool spells_out_;
  std::set<uint64_t> visited_;
  pb::COutcome outcome_;
};

}  // namespace

pb::COutcome Observe(const pb::InputModel& model, const Instance& instance,
                     const ReplayServer::Reply& paused, ReplayServer* server, bool spells_out) {
  return Observer(model, instance, paused, server, spells_out).Run();
}

void AddInteractions(const ReplayServer::Reply& ended, pb::COutcome* outcome) {
  for (const absl::string_view call : absl::StrSplit(ended.calls, '\n', absl::SkipEmpty())) {
    outcome->add_calls(std::string(call));
  }
  for (const sc_access& access : ended.accesses) {
    pb::COutcome::Access* added = outcome->add_accesses();
    added->set_address(access.address);
    added->set_size(access.size);
    added->set_is_write(access.is_write != 0);
    added->set_value(access.value);
    added->set_count(access.count);
  }
  outcome->set_has_more_calls(ended.head.has_more_calls != 0);
  outcome->set_has_more_accesses(ended.head.has_more_accesses != 0);
}

pb::COutcome Changes(const pb::COutcome& before, const pb::COutcome& after) {
  pb::COutcome changes = after;
  absl::flat_hash_set<std::string> held;
  for (const Check& check : before.checks()) held.insert(check.SerializeAsString());
  const auto same = std::ranges::remove_if(*changes.mutable_checks(), [&](const Check& check) {
    return held.contains(check.SerializeAsString());
  });
  changes.mutable_checks()->erase(same.begin(), same.end());
  return changes;
}

}  // namespace seacoral
