#include "engine/memory.h"

#include <algorithm>

#include "engine/exchange.h"

namespace seacoral::symex {
namespace {

// What replay finds in memory that was never set.
constexpr uint8_t kUnsetLocal = 0xAA;
constexpr uint8_t kUnsetHeap = 0xBE;

const std::string* UnspecifiedReason(World* world) {
  return world->variables.Text(
      "it needs a particular value in bytes that an initializer leaves out");
}

// Why the static may hold something other than its initializer when a call starts; null if not.
const std::string* WhyUnknown(World* world, ObjectId id) {
  const Static& object = world->code.object(id);
  if (object.is_of_tests() || (world->code.has_set_up && object.is_known)) return nullptr;
  const auto global = std::ranges::find(world->code.globals, id);
  if (global != world->code.globals.end()) {
    // It is no input, so only an input pointer could lead the code to what it held.
    const Global& own = world->unit.model.globals[global - world->code.globals.begin()];
    const bool is_fixed =
        own.is_ignored || object.is_constant || (own.has_initializer && !object.is_written);
    if (object.is_known && is_fixed) return nullptr;
  } else if (object.is_known && (object.is_constant || (!object.is_written && !object.is_public))) {
    return nullptr;
  }
  return world->variables.Text("it needs another value in `" + object.name +
                               "' than a program starts with, such as earlier calls may leave");
}

Cell StaticCell(World* world, ObjectId id, uint64_t offset) {
  const Static& object = world->code.object(id);
  const std::string* unknown =
      object.is_constant && object.is_known ? nullptr : WhyUnknown(world, id);
  if (const auto gap = object.gaps.upper_bound(offset);
      unknown == nullptr && gap != object.gaps.begin() && offset < std::prev(gap)->second) {
    unknown = UnspecifiedReason(world);
  }
  const auto after = object.pointers.upper_bound(offset);
  const uint32_t size = world->unit.model.target.pointer_size;
  if (after != object.pointers.begin() && offset - std::prev(after)->first < size) {
    const auto pointer = std::prev(after);
    return {world->terms.Resize(world->terms.Constant(pointer->second.bits, 64), 8 * size),
            pointer->second.object, static_cast<uint8_t>(offset - pointer->first)};
  }
  const Term initial = world->terms.Constant(
      offset < object.bytes.size() ? static_cast<uint8_t>(object.bytes[offset]) : 0, 8);
  return {unknown != nullptr ? world->variables.Unlike(initial, id, offset, unknown) : initial};
}

Cell InputCell(World* world, State* state, Input* input, uint64_t offset) {
  const Input::Byte& byte = world->inputs.ByteAt(input, offset);
  if (state->seed != nullptr && byte.variable != nullptr && !state->model.Has(byte.variable)) {
    state->model.Set(byte.variable, state->seed->ValueFor(&world->inputs, *input, byte));
  }
  return byte.cell;
}

}  // namespace

const Cell* WrittenCell(const State& state, ObjectId object, uint64_t offset) {
  const Block* block = BlockOf(state, object);
  if (block == nullptr) return nullptr;
  const auto page = block->pages.find(offset / Block::kPageSize);
  if (page == block->pages.end()) return nullptr;
  const Cell& cell = (*page->second)[offset % Block::kPageSize];
  return cell.bits != nullptr ? &cell : nullptr;
}

Cell ReadCell(World* world, State* state, ObjectId object, uint64_t offset) {
  if (const Cell* written = WrittenCell(*state, object, offset)) return *written;
  const Block* block = BlockOf(*state, object);
  if (block != nullptr && block->fill != nullptr) return {block->fill};
  if (Input* input = world->inputs.Find(object)) return InputCell(world, state, input, offset);
  if (object < kFirstInput) return StaticCell(world, object, offset);

  return {world->variables.Unlike(
      world->terms.Constant(block != nullptr && block->on_heap ? kUnsetHeap : kUnsetLocal, 8),
      object, offset,
      world->variables.Text("it needs a particular value in memory that was never set"))};
}

bool HasDoubtfulPointers(World* world, ObjectId object) {
  return object < kFirstInput && !world->code.object(object).pointers.empty() &&
         world->inputs.Find(object) == nullptr && WhyUnknown(world, object) != nullptr;
}

void WriteCells(State* state, ObjectId object, uint64_t offset, absl::Span<const Cell> cells) {
  const auto write = [&](Block& block) {
    Block::Page* page = nullptr;
    for (uint64_t at = offset; at < offset + cells.size(); ++at) {
      if (page == nullptr || at % Block::kPageSize == 0)
        page = &Own(block.pages[at / Block::kPageSize]);
      (*page)[at % Block::kPageSize] = cells[at - offset];
    }
  };
  Block& block = Own(state->blocks[object]);
  write(block);
  for (const ObjectId twin : block.twins) write(Own(state->blocks[twin]));
  // So that a turn of large copies is no longer than any other.
  state->steps += cells.size() / Block::kPageSize;
}

void WriteValue(World* world, State* state, ObjectId object, uint64_t offset, Value value) {
  const unsigned size = (value.bits->width + 7U) / 8;
  const Term bits = world->terms.Resize(value.bits, 8 * size);
  std::array<Cell, sizeof(Bits)> cells;
  for (unsigned byte = 0; byte < size; ++byte)
    cells[byte] = {bits, value.object, static_cast<uint8_t>(byte)};
  WriteCells(state, object, offset, {cells.data(), size});
}

void MakeUnspecified(World* world, State* state, ObjectId object, uint64_t offset, uint64_t size) {
  const std::string* reason = UnspecifiedReason(world);
  Cells cells = ReadCells(world, state, object, offset, size);
  for (Cell& cell : cells) {
    const Term usual = world->terms.Extract(cell.bits, 8U * cell.byte, 8);
    cell = {world->variables.Unlike(usual, 0, state->unknowns++, reason)};
  }
  WriteCells(state, object, offset, cells);
}

Cells ReadCells(World* world, State* state, ObjectId object, uint64_t offset, uint64_t size) {
  Cells cells(size);
  for (uint64_t i = 0; i < size; ++i) cells[i] = ReadCell(world, state, object, offset + i);
  return cells;
}

const Block* BlockOf(const State& state, ObjectId object) {
  const auto found = state.blocks.find(object);
  return found != state.blocks.end() ? found->second.get() : nullptr;
}

bool IsLive(const State& state, ObjectId object) {
  const Block* block = BlockOf(state, object);
  return block != nullptr ? !block->is_freed : object < kFirstAllocated;
}

std::optional<Value> Assemble(Terms* terms, absl::Span<const Cell> cells) {
  Term value = nullptr;
  for (size_t begin = 0, end = 0; begin < cells.size(); begin = end) {
    const Cell& first = cells[begin];
    while (end < cells.size() &&
           cells[end] ==
               Cell{first.bits, first.object, static_cast<uint8_t>(first.byte + end - begin)}) {
      ++end;
    }
    const auto width = static_cast<unsigned>(8 * (end - begin));
    const bool is_whole = width == first.bits->width;
    if (is_whole && end - begin == cells.size()) return Value{first.bits, first.object};
    if (first.object != 0) return std::nullopt;
    const Term part = is_whole ? first.bits : terms->Extract(first.bits, 8U * first.byte, width);
    value = value == nullptr ? part : terms->Concat(part, value);
  }
  return Value{value, 0};
}

ObjectId Allocate(State* state, Block block) {
  state->blocks[state->next_object] = std::make_shared<Block>(std::move(block));
  return state->next_object++;
}

}  // namespace seacoral::symex
