#ifndef SEACORAL_LIB_C_UNIT_STREAMS_H_
#define SEACORAL_LIB_C_UNIT_STREAMS_H_

#include <string>

#include "lib/c/unit/model_types.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// What lib/c/unit/stream_code/streams.h has as C, as parts of an input model.

// The member of sc_io that makes stubs answer each call on a stream, in place of its contents.
inline constexpr char kStubsAnswer[] = "stubs_answer";
inline constexpr char kOpensStream[] = "sc_opened";

// Whether tests can give a stream contents on this machine.
bool HasStreams(const Target& target);

// The one that does the work of this function of the C library; empty if there is none.
std::string StreamFunctionFor(const std::string& name);
// Whether contents take the place of its answers.
bool UsesStream(const Stub& stub);

// Turns a pointer to a FILE, or to void if that is the `spelling`, into one to what a stream is
// made of.
void MakeStream(ModelTypes& types, InputModel& model, const std::string& spelling, Type& pointer);

// Adds the globals that the unit's stubs need for their streams, if any.
void AddStreams(const Linkage& linkage, const Reach& reach, ModelTypes& types, UnitCode& unit);

// What the surroundings need for them.
std::string StreamCode(const InputModel& model);

// Whether the holder is a stream's block or its contents.
bool IsOfStream(const InputModel& model, const Instance& test, size_t holder);
std::string ContentsOf(const InputModel& model, const Instance& test,
                       const Instance::Holder& stream);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_STREAMS_H_
