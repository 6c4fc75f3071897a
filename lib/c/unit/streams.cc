#include "lib/c/unit/streams.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/stream_code/streams.h"

namespace seacoral {
namespace {

constexpr absl::string_view kStreamFunctions =
    "fgetc getchar ungetc fgets fread getdelim getline vfscanf vscanf fputc fputs fwrite vfprintf "
    "fflush fseek ftell rewind feof ferror clearerr fclose";
constexpr absl::string_view kDescriptorFunctions = "read write pread pwrite lseek";

bool Calls(const UnitCode& unit, absl::string_view functions) {
  return std::ranges::any_of(unit.stubs, [&](const Stub& stub) {
    return IsAmong(functions, absl::StripPrefix(stub.stream_function, "sc_"));
  });
}

Type PointerTo(const InputModel& model, uint32_t element, std::string spelling) {
  return {.kind = Type::kPointer,
          .spelling = {std::move(spelling)},
          .size = model.target.pointer_size,
          .alignment = model.target.pointer_size,
          .element = element};
}

// Its fields lie where those of `struct sc_stream` do, behind the room for a FILE.
uint32_t StreamBlock(ModelTypes& types, InputModel& model, const std::string& spelling) {
  const auto known = std::ranges::find_if(model.types, [&](const Type& type) {
    return type.spelling.prefix == spelling && type.names == std::vector<std::string>{"sc_stream"};
  });
  if (known != model.types.end()) return known - model.types.begin();
  const auto length = static_cast<uint32_t>(model.lengths.size());
  model.lengths.push_back({.greatest = SC_STREAM_ROOM});
  // No other input can point into contents, since their elements have a type of their own.
  Type byte = model.types[types.Integer(1, true)];
  byte.spelling = {"char "};
  byte.names = {"contents"};
  Type contents = PointerTo(model, types.AddNew(byte), "char *");
  Type size = model.types[types.Integer(model.target.int_size, false)];
  contents.extent = Type::kSeveral;
  contents.length = size.length = length;
  Type block = {.spelling = {spelling}, .names = {"sc_stream"}, .own_lengths = {length}};
  types.AddField(&block, "contents", types.AddNew(contents));
  block.fields[0].bit_offset = uint64_t{8} * SC_FILE_ROOM;
  types.AddField(&block, "size", types.AddNew(size));
  types.AddField(&block, "error", types.Integer(model.target.int_size, true));
  for (const char* name : {"failing_call", "more_failures", "most_per_call"})
    types.AddField(&block, name, types.SmallNumber());
  return types.AddNew(block);
}

void PointToStream(uint32_t block, Type& pointer) {
  pointer.element = block;
  pointer.is_stream = pointer.is_retyped = true;
}

}  // namespace

bool HasStreams(const Target& target) { return target.int_size > 2; }

std::string StreamFunctionFor(const std::string& name) {
  static const std::map<absl::string_view, absl::string_view> aliases = {
      {"getc", "fgetc"},     {"putc", "fputc"},   {"fseeko", "fseek"},    {"ftello", "ftell"},
      {"fscanf", "vfscanf"}, {"scanf", "vscanf"}, {"fprintf", "vfprintf"}};
  absl::string_view plain = absl::StripSuffix(absl::StripSuffix(name, "_unlocked"), "64");
  if (IsAmong("fopen freopen fdopen popen tmpfile", plain)) return kOpensStream;
  if (aliases.contains(plain)) plain = aliases.at(plain);
  const bool is_known = IsAmong(kStreamFunctions, plain) || IsAmong(kDescriptorFunctions, plain);
  return is_known ? "sc_" + std::string(plain) : "";
}

bool UsesStream(const Stub& stub) {
  return !stub.stream_function.empty() && stub.stream_function != kOpensStream;
}

void MakeStream(ModelTypes& types, InputModel& model, const std::string& spelling, Type& pointer) {
  PointToStream(StreamBlock(types, model, spelling), pointer);
}

void AddStreams(const Linkage& linkage, const Reach& reach, ModelTypes& types, UnitCode& unit) {
  InputModel& model = unit.model;
  if (std::ranges::all_of(unit.stubs, &std::string::empty, &Stub::stream_function) &&
      std::ranges::none_of(model.types, &Type::is_stream)) {
    return;
  }
  // The entry point's file may not know FILE.
  Type pointer = PointerTo(model, 0, "void *");
  PointToStream(StreamBlock(types, model, "void "), pointer);
  const uint32_t stream = types.AddNew(pointer);
  Type io;
  for (const char* name : {"standard_input", "standard_output", "standard_error"})
    types.AddField(&io, name, stream);
  types.AddField(&io, "descriptors", types.ArrayOf(stream, SC_DESCRIPTORS));
  types.AddField(&io, kStubsAnswer, types.Bool());
  // What the code cannot use would only cost the search time.
  const auto names = [&](const char* name) {
    return std::ranges::any_of(reach.functions, [&](Symbol function) {
      return linkage.function(function).vocabulary.standard_streams.contains(name);
    });
  };
  const std::array is_used = {names("stdin") || Calls(unit, "getchar vscanf"), names("stdout"),
                              names("stderr"), Calls(unit, kDescriptorFunctions), true};
  for (size_t i = io.fields.size(); i-- > 0;) {
    if (!is_used.at(i)) io.fields.erase(io.fields.begin() + static_cast<ptrdiff_t>(i));
  }
  AddOwnGlobal("io", Global::kStreams, types.AddNew(io), &unit).identifier = "sc_io";
  AddOwnGlobal("stream_results", Global::kStreamResults,
               types.ArrayOf(types.SmallNumber(), SC_MAX_STREAMS * sizeof(sc_stream_result)), &unit)
      .is_input = false;
}

std::string StreamCode(const InputModel& model) {
  std::set<uint32_t> blocks;
  for (const Type& type : model.types) {
    if (type.is_stream) blocks.insert(type.element);
  }
  std::string text = "#define SC_IS_STREAM_TYPE(type) (0";
  for (const uint32_t block : blocks) absl::StrAppend(&text, " || (type) == ", block);
  return text + ")\n#define sc_io sc_own_io\n#include <seacoral/plugin/streams.c>\n";
}

bool IsOfStream(const InputModel& model, const Instance& test, size_t holder) {
  const Instance::Holder& own = test.holders[holder];
  return own.kind == Instance::Holder::Kind::kObject &&
         (model.types[own.type].is_stream || IsOfStream(model, test, own.owner.holder));
}

std::string ContentsOf(const InputModel& model, const Instance& test,
                       const Instance::Holder& stream) {
  const auto pointer = std::ranges::find_if(stream.leaves, [&](const Instance::Leaf& leaf) {
    return model.types[leaf.type].kind == Type::kPointer;
  });
  if (pointer == stream.leaves.end() || !pointer->target) return "";
  const Instance::Holder& block = test.object(pointer->target->object);
  std::string contents(block.length, '\0');
  for (const Instance::Leaf& leaf : block.leaves) contents[leaf.offset()] = leaf.bits[0];
  return contents.substr(pointer->target->offset);
}

}  // namespace seacoral
