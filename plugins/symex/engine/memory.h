#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_MEMORY_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_MEMORY_H_

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "engine/run.h"

namespace seacoral::symex {

// The bytes of objects, at known offsets and with no checks.

// The cell that the state has written there; null if none.
const Cell* WrittenCell(const State& state, ObjectId object, uint64_t offset);

// What is there now. It never splits the state.
Cell ReadCell(World* world, State* state, ObjectId object, uint64_t offset);

using Cells = absl::InlinedVector<Cell, sizeof(Bits)>;
Cells ReadCells(World* world, State* state, ObjectId object, uint64_t offset, uint64_t size);

// Whether it is a static whose pointers read as their initializers, though they may have changed.
bool HasDoubtfulPointers(World* world, ObjectId object);

void WriteCells(State* state, ObjectId object, uint64_t offset, absl::Span<const Cell> cells);

// A width that is no multiple of 8 is extended with zeros.
void WriteValue(World* world, State* state, ObjectId object, uint64_t offset, Value value);

// From now on these bytes hold what they did only in a test, and anything in a proof.
void MakeUnspecified(World* world, State* state, ObjectId object, uint64_t offset, uint64_t size);

// The value that these cells make. Nothing if they hold only a part of a pointer.
std::optional<Value> Assemble(Terms* terms, absl::Span<const Cell> cells);

ObjectId Allocate(State* state, Block block);

// Null for a static or an input that is as it was, and for a local that is gone.
const Block* BlockOf(const State& state, ObjectId object);
bool IsLive(const State& state, ObjectId object);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_MEMORY_H_
