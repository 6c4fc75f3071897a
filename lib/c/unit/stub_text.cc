#include "lib/c/unit/stub_text.h"

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/streams.h"
#include "seacoral/model/input_model.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;
using absl::Substitute;
using Argument = Stub::Argument;

// Whether these bytes of the type hold only floats, which decides the registers that pass them.
bool IsFloating(const InputModel& model, const Type& type, int64_t begin, int64_t end) {
  if (end <= 0 || begin >= static_cast<int64_t>(type.size)) return true;
  if (type.kind == Type::kArray) {
    return IsFloating(model, model.types[type.element], 0, INT64_MAX);
  }
  if (!IsRecord(type)) return type.kind == Type::kFloat;
  return std::ranges::all_of(type.fields, [&](const Type::Field& field) {
    const auto offset = static_cast<int64_t>(field.bit_offset / 8);
    return IsFloating(model, model.types[field.type], begin - offset, end - offset);
  });
}

// Spells types that are laid out and passed as the program's are.
class Eraser {
 public:
  explicit Eraser(const InputModel& model) : model_(model) {}

  const std::string& definitions() const { return definitions_; }

  Spelling Spell(uint32_t id) {
    const Type& type = model_.types[id];
    if (type.kind != Type::kArray) return {Name(id)};
    const Spelling element = Spell(type.element);
    return {element.prefix, StrCat("[", type.count, "]", element.suffix)};
  }

 private:
  std::string Name(uint32_t id) {
    const Type& type = model_.types[id];
    if (type.kind == Type::kVoid) return "void";
    if (type.kind == Type::kPointer) return "void *";
    if (type.kind == Type::kBool) return "_Bool";
    if (type.kind == Type::kFloat) {
      return type.size == kHost.float_size    ? "float "
             : type.size == kHost.double_size ? "double "
                                              : type.spelling.prefix;
    }
    if (IsInteger(type)) return IntegerName(type.size, type.is_signed, kHost);
    const std::string name = StrCat("struct sc_own_shape_", id);
    if (!defined_.insert(id).second) return name;
    const auto size = static_cast<int64_t>(type.size);
    const int64_t step = size <= 16 ? 8 : size;
    StrAppend(&definitions_, name, " {");
    for (int64_t at = 0; at < size; at += step) {
      const int64_t bytes = std::min(step, size - at);
      const bool floats = size <= 16 && bytes % 4 == 0 && IsFloating(model_, type, at, at + bytes);
      StrAppend(&definitions_, floats ? " float" : " char", " at", at, "[",
                floats ? bytes / 4 : bytes, "];");
    }
    StrAppend(&definitions_, " } __attribute__((aligned(", std::max(type.alignment, 1U), ")));\n");
    return name;
  }

  const InputModel& model_;
  std::set<uint32_t> defined_;
  std::string definitions_;
};

std::string Head(const Prototype& prototype, const std::string& name,
                 const std::function<Spelling(const Parameter&)>& spell) {
  std::vector<std::string> parameters;
  parameters.reserve(prototype.parameters.size());
  for (const Parameter& parameter : prototype.parameters)
    parameters.push_back(Declare(spell(parameter), parameter.name));
  if (prototype.is_variadic && !parameters.empty()) parameters.emplace_back("...");
  return Declare(spell(prototype.result), FunctionDeclarator(name, parameters));
}

class StubWriter {
 public:
  // With no eraser, it uses the program's types.
  StubWriter(const UnitCode& unit, const Stub& stub, Eraser* eraser)
      : model_(unit.model),
        stub_(stub),
        eraser_(eraser),
        answer_(stub.answers.has_value() ? model_.types[Answers().element] : Type()) {}

  std::string Write(const std::string& name) && {
    if (eraser_ != nullptr) {
      Add(Substitute("SC_UNMODELLED($0);", stub_.name));
      if (stub_.real_one_varies) Add("SC_STEADIES;");
    }
    if (UsesStream(stub_)) UseStream();
    std::string text;
    if (stub_.answers.has_value()) {
      text = TakeAnswer();
    } else if (eraser_ != nullptr) {
      Add(absl::Substitute("static unsigned $0;\n    sc_own_turn(&$0, 0);",
                           SC_STUB_TURNS_VARIABLE));
    }
    Note(Substitute("sc_note_call(\"$0\")", stub_.name));
    for (uint32_t i = 0; i < stub_.arguments.size(); ++i) Note(NoteOf(i));
    for (uint32_t i = 0; i < stub_.arguments.size(); ++i) WriteThrough(i);
    for (uint32_t i = 0; i < stub_.arguments.size(); ++i) {
      if (stub_.arguments[i].use == Argument::kCalled) CallBack(i);
    }
    if (FindField(model_, answer_, "error") != nullptr)
      Add("*__errno_location() = sc_answer->error;");
    End();
    const auto erase = [&](const Parameter& of) {
      const bool is_list = stub_.stream_function == "sc_" + stub_.name &&
                           stub_.name.starts_with('v') && &of == &stub_.prototype.parameters.back();
      return is_list ? Spelling{"__builtin_va_list "} : eraser_->Spell(of.type);
    };
    return StrCat(text,
                  eraser_ != nullptr ? "__attribute__((weak)) " + Head(stub_.prototype, name, erase)
                                     : TypedHead(stub_, name),
                  "\n{\n", body_, "}\n");
  }

 private:
  const Global& AnswersGlobal() const { return model_.globals[*stub_.answers]; }
  const Type& Answers() const { return model_.types[AnswersGlobal().type]; }
  void Add(const std::string& statement) { StrAppend(&body_, "    ", statement, "\n"); }
  void Note(const std::string& call) {
    Add(eraser_ != nullptr ? "SC_NOTE(" + call + ");" : call + ";");
  }

  void UseStream() {
    const Prototype& prototype = stub_.prototype;
    std::vector<std::string> arguments;
    arguments.reserve(prototype.parameters.size() + 1);
    for (const Parameter& parameter : prototype.parameters) arguments.push_back(parameter.name);
    if (prototype.is_variadic) arguments.emplace_back("sc_list");
    const std::string call =
        StrCat(stub_.stream_function, "(", absl::StrJoin(arguments, ", "), ")");
    // No stored test has an answer for scanf, or expects a call of it.
    Add(stub_.stream_function == "sc_vscanf" ? "{" : "if (sc_streams_are_real()) {");
    if (prototype.is_variadic) {
      Add(Substitute("    __builtin_va_list sc_list;\n        __builtin_va_start(sc_list, $0);",
                     prototype.parameters.back().name));
      Add(Substitute("    const int sc_count = $0;\n        __builtin_va_end(sc_list);", call));
      Add("    return sc_count;");
    } else if (model_.types[prototype.result.type].kind == Type::kVoid) {
      Add(StrCat("    ", call, ";\n        return;"));
    } else {
      Add(StrCat("    return ", call, ";"));
    }
    Add("}");
  }

  // Answers with pointers get an extra, empty one at the end to repeat, because the code may have
  // freed what the last real one points to.
  std::string TakeAnswer() {
    const std::string array = eraser_ != nullptr ? SC_SURROUNDINGS_PREFIX + AnswersGlobal().name
                                                 : AnswersGlobal().identifier;
    const uint64_t count = Answers().count + (HasPointers(model_, answer_) ? 1 : 0);
    std::string text = StrCat("static struct ", array, " {\n");
    for (const Type::Field& field : answer_.fields) {
      const Spelling spelling =
          eraser_ != nullptr ? eraser_->Spell(field.type) : model_.types[field.type].spelling;
      // The harness has the host's alignments, and a target may have smaller ones.
      const bool is_packed =
          eraser_ != nullptr && model_.target.long_long_alignment < kHost.long_long_alignment;
      StrAppend(&text, "    ", Declare(spelling, field.name),
                is_packed ? Substitute(" __attribute__((packed, aligned($0)))",
                                       std::max(model_.types[field.type].alignment, 1U))
                          : "",
                ";\n");
    }
    Add(Substitute("struct $0 *sc_answer = &$0[$1(&$0_given, $2)];", array,
                   eraser_ != nullptr ? "sc_own_turn" : "sc_turn", count - 1));
    return StrCat(text, "} ", array, "[", count, "];\nstatic unsigned ", array, "_given;\n\n");
  }

  std::string NoteOf(uint32_t index) const {
    const Parameter& parameter = stub_.prototype.parameters[index];
    const Argument& argument = stub_.arguments[index];
    const Type& type = model_.types[parameter.type];
    const std::string& name = parameter.name;
    if (argument.use == Argument::kText) return Substitute("sc_note_text($0)", name);
    if (argument.use == Argument::kRead) {
      return Substitute("sc_note_bytes($0, (long)($1))", name, argument.size);
    }
    if (type.kind == Type::kPointer) return Substitute("sc_note_pointer($0 != 0)", name);
    if (type.kind == Type::kFloat) return Substitute("sc_note_real($0)", name);
    if (!IsInteger(type)) return Substitute("sc_note_other(&$0)", name);
    return Substitute("sc_note_$0($1)", type.is_signed ? "signed" : "unsigned", name);
  }

  std::string Filling(uint32_t index) const {
    return Substitute("($0, (long)($1), sc_answer->$0, sizeof sc_answer->$0)",
                      stub_.prototype.parameters[index].name, stub_.arguments[index].size);
  }

  void WriteThrough(uint32_t index) {
    const std::string& name = stub_.prototype.parameters[index].name;
    const Argument& argument = stub_.arguments[index];
    if (argument.use == Argument::kFilled && stub_.result != Stub::kLine) {
      Add(StrCat("sc_fill", Filling(index), ";"));
    } else if (argument.use == Argument::kWritten) {
      // A back end may turn the builtin into an assignment, which suits integers and pointers only.
      const Type& written = model_.types[FindField(model_, answer_, name)->type];
      const bool is_assignable = IsInteger(written) || written.kind == Type::kPointer;
      Add(Substitute("if ($0 != 0$1) $2((void *)$0, &sc_answer->$0, sizeof sc_answer->$0);", name,
                     argument.is_optional ? " && sc_answer->sets_" + name : "",
                     eraser_ == nullptr || is_assignable ? "__builtin_memcpy" : "SC_COPY_BYTES"));
    }
  }

  void CallBack(uint32_t index) {
    const std::string& name = stub_.prototype.parameters[index].name;
    const Type& calls = model_.types[FindField(model_, answer_, name)->type];
    const auto member = [&](const Type::Field& field) {
      if (eraser_ == nullptr) return Substitute("sc_answer->$0[sc_i].$1", name, field.name);
      return Substitute("*($0*)((char *)&sc_answer->$1[sc_i] + $2)",
                        eraser_->Spell(field.type).prefix, name, field.bit_offset / 8);
    };
    std::string condition = member(model_.types[calls.element].fields[0]);
    std::vector<std::string> arguments;
    std::vector<std::string> types;
    for (const absl::string_view word :
         absl::StrSplit(stub_.arguments[index].size, ',', absl::SkipEmpty())) {
      const Type::Field* field = word[0] == '.' ? FindField(model_, model_.types[calls.element],
                                                            std::string(word.substr(1)))
                                                : nullptr;
      arguments.push_back(field != nullptr ? member(*field) : std::string(word));
      types.push_back(StrCat("__typeof__(", arguments.back(), ")"));
      if (field != nullptr && IsModelledPointer(model_.types[field->type]))
        StrAppend(&condition, " && ", arguments.back(), " != 0");
    }
    const std::string callee =
        eraser_ == nullptr ? name
                           : Substitute("((void (*)$0)$1)", FunctionDeclarator("", types), name);
    Add(Substitute("for (int sc_i = 0; sc_i < $0; sc_i++) {", calls.count));
    Add(Substitute("    if ($0 != 0 && $1)", name, condition));
    Add(Substitute("        $0($1);", callee, absl::StrJoin(arguments, ", ")));
    Add("}");
  }

  std::string Allocation() const {
    const auto& parameters = stub_.prototype.parameters;
    const bool has_old = absl::StrContains(absl::AsciiStrToLower(stub_.name), "realloc") &&
                         model_.types[parameters[0].type].kind == Type::kPointer;
    const std::string call =
        Substitute("$0($1, $2)", eraser_ != nullptr ? "SC_REALLOC" : "sc_resize",
                   has_old ? parameters[0].name : "0", stub_.most);
    return has_old ? call : Substitute("sc_zeroed($0, $1)", call, stub_.most);
  }

  std::string Result() const {
    const bool is_signed = model_.types[stub_.prototype.result.type].is_signed;
    if (stub_.result == Stub::kBlock) return Allocation();
    if (stub_.result == Stub::kFailure) return "-1";
    if (stub_.result == Stub::kAny && !stub_.most.empty() && FindField(model_, answer_, "result"))
      return Substitute("sc_between(0, sc_answer->result, $0)", stub_.most);
    if (FindField(model_, answer_, "result") == nullptr) return "";
    if (stub_.stream_function == kOpensStream) {
      const std::vector<Parameter>& parameters = stub_.prototype.parameters;
      return StrCat(kOpensStream, "(sc_answer->result, ",
                    parameters.size() > 1 ? parameters[1].name : "\"w\"", ")");
    }
    switch (stub_.result) {
      case Stub::kStatus:
        return "sc_between(-1, sc_answer->result, -1)";
      case Stub::kCharacter:
        return "sc_between(-1, sc_answer->result, 255)";
      case Stub::kCount:
        return Substitute("sc_between($0, sc_answer->result, $1)", is_signed ? -1 : 0,
                          stub_.most.empty() ? "-1" : stub_.most);
      case Stub::kLine:
        if (stub_.arguments.empty() || stub_.arguments[0].use != Argument::kFilled) return "0";
        return StrCat("sc_answer->result ? sc_fill_line", Filling(0), " : 0");
      default:
        return "sc_answer->result";
    }
  }

  void End() {
    const Parameter& result = stub_.prototype.result;
    const Type& type = model_.types[result.type];
    if (stub_.never_returns) return Add(eraser_ != nullptr ? "SC_STOP();" : "sc_stop();");
    if (type.kind == Type::kVoid) return;
    if (const std::string value = Result(); !value.empty()) return Add("return " + value + ";");
    if (IsScalar(type) || type.kind == Type::kPointer) return Add("return 0;");
    const Spelling spelling = eraser_ != nullptr ? eraser_->Spell(result.type) : result.spelling;
    Add(StrCat("static ", Declare(spelling, "sc_nothing"), ";\n    return sc_nothing;"));
  }

  const InputModel& model_;
  const Stub& stub_;
  Eraser* eraser_;
  const Type answer_;
  std::string body_;
};

}  // namespace

std::string WriteSurroundings(const UnitCode& unit) {
  const InputModel& model = unit.model;
  Eraser eraser(model);
  std::string text;
  for (const Stub& stub : unit.stubs) {
    const bool is_callback = stub.kind == Stub::kCallback;
    const bool is_renamed = std::ranges::binary_search(unit.shadowing, stub.name);
    const bool is_weak = stub.kind == Stub::kWeak;
    const std::string name = (is_callback || is_weak ? SC_SURROUNDINGS_PREFIX
                              : is_renamed           ? "sc_user_"
                                                     : "") +
                             stub.name;
    StrAppend(&text, StubWriter(unit, stub, &eraser).Write(name), "\n");
    if (is_weak) {
      absl::SubstituteAndAppend(
          &text, "int sc_own_replaces_$0(void) { return sc_own_$1[0].is_replaced; }\n", stub.name,
          model.globals[*stub.answers].name);
    }
    if (!is_callback) continue;
    absl::SubstituteAndAppend(&text,
                              "void *" SC_STUB_ACCESSOR_PREFIX "$0(void) { return (void *)$1; }\n",
                              stub.name, name);
  }
  std::string head;
  std::string streams;
  for (const Global& global : model.globals) {
    if (IsOfProgram(global)) continue;
    const Type& type = model.types[global.type];
    std::string variable = SC_SURROUNDINGS_PREFIX + global.name;
    if (global.role == Global::kRegisters) {
      head = StrCat("#define SC_READ_COUNT ", type.count, "\n");
      // A 16-bit machine has its registers at the bottom of its memory.
      if (model.target.int_size == 2) head += "#define SC_LEAST_REGISTER 0x20\n";
      variable = "sc_own_reads";
    } else if (global.role == Global::kStreams) {
      streams = StreamCode(model);
      variable = "&sc_io";
    } else if (global.role == Global::kStreamResults) {
      variable = "sc_own_stream_results";
    } else if (global.role != Global::kAnswers) {
      absl::SubstituteAndAppend(&text,
                                "static unsigned char $0[$1] __attribute__((aligned($2)));\n",
                                variable, type.size, type.alignment);
    }
    absl::SubstituteAndAppend(&text, "void *$0(void) { return $1; }\n", global.accessor, variable);
  }
  if (text.empty()) return "";
  return StrCat(head, "#include <seacoral/plugin/stubs.h>\n", streams, "\n", eraser.definitions(),
                text);
}

std::string WriteTypedStub(const UnitCode& unit, const Stub& stub, const std::string& name) {
  return StubWriter(unit, stub, nullptr).Write(name);
}

std::string TypedHead(const Stub& stub, const std::string& name) {
  return Head(stub.prototype, name, [](const Parameter& parameter) {
    Spelling spelling = parameter.spelling;
    if (spelling.prefix.empty()) spelling.prefix = "__builtin_va_list ";
    // gcc warns if a parameter that was declared as an array is defined as a pointer.
    if (parameter.elements == 0 || !spelling.prefix.ends_with('*')) return spelling;
    const size_t parenthesis = spelling.prefix.ends_with("(*") ? 1 : 0;
    return Spelling{spelling.prefix.substr(0, spelling.prefix.size() - 1 - parenthesis),
                    StrCat("[", parameter.elements, "]", spelling.suffix.substr(parenthesis))};
  });
}

std::string Forwarding(const UnitCode& unit, const Stub& stub, const std::string& name) {
  const std::string arguments =
      absl::StrJoin(stub.prototype.parameters, ", ",
                    [](std::string* out, const Parameter& parameter) { *out += parameter.name; });
  const bool is_void = unit.model.types[stub.prototype.result.type].kind == Type::kVoid;
  return StrCat(is_void ? "" : "return ", name, "(", arguments, ");");
}

std::string WriteReplacement(const UnitCode& unit, const Stub& stub) {
  const std::string& name = stub.name;
  return Substitute(
      "$0\n/* $1 is weak. The linker sends its calls here, so that a test can replace it. */\n"
      "#ifdef __clang__\n#pragma clang diagnostic ignored \"-Wignored-attributes\"\n#else\n"
      "#pragma GCC diagnostic ignored \"-Wmissing-attributes\"\n#endif\n"
      "extern __typeof__($1) sc_weak_$1 __attribute__((alias(\"$1\")));\n"
      "$2\n{\n    if ($3[0].is_replaced)\n        $4\n    else\n        $5\n}\n",
      WriteTypedStub(unit, stub, "sc_stub_" + name), name, TypedHead(stub, "sc_choose_" + name),
      unit.model.globals[*stub.answers].identifier, Forwarding(unit, stub, "sc_stub_" + name),
      Forwarding(unit, stub, "sc_weak_" + name));
}

std::string ReplacementLinkFlag(const Stub& stub) {
  return Substitute("-Wl,--defsym=$0=sc_choose_$0", stub.name);
}

}  // namespace seacoral
