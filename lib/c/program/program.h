#ifndef SEACORAL_LIB_C_PROGRAM_PROGRAM_H_
#define SEACORAL_LIB_C_PROGRAM_PROGRAM_H_

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/program/file_build.h"
#include "lib/c/program/pointer_facts.h"
#include "lib/c/program/value_uses.h"
#include "lib/c/program/vocabulary.h"
#include "lib/engine/language/control_flow.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// What Clang found in the user's sources, as plain data. Paths are absolute. Types are indexes into
// the SourceFile that holds the function or global.

struct Place {
  std::filesystem::path file;
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const Place&) const = default;
};

// A label as one translation unit sees it. Its index in SourceFile::sites is its site number.
struct Site {
  Place place;
  uint32_t function = 0;  // Index into SourceFile::functions.
  std::string criterion;
  std::string predicate;
  // As in pb::Label, with site numbers for labels.
  bool is_goal = false;
  std::vector<pb::Label::Pairing> pairings;
  bool needs_fault = false;
  std::optional<pb::Label::Mutant> mutant;
  uint32_t token = 0;
};

// The names that a function's body or a global's initializer uses where they are evaluated. A name
// means this file's static of that name if it has one, and otherwise the program's.
struct Uses {
  std::set<std::string> called;     // Functions, those of system headers included.
  std::set<std::string> addressed;  // Functions whose address is taken.
  std::set<std::string> indirect;   // The Function::signature of each call through a pointer.
  std::set<std::string> read;       // The user's globals; one whose address is taken is in both.
  std::set<std::string> written;
  std::set<std::string> exposed;  // Those whose address is taken.
};

enum Trait : uint8_t {
  kHasRegisters,          // A volatile access through a pointer.
  kHasIndirectRegisters,  // One that is not written as `*(volatile T*)address`.
  kHasFixedAddresses,     // A constant made into a pointer.
  kHasStaticLocals,
  kHasUnorderedCalls,
  kWritesThroughPointers,
  kHasAssembly,
  kHasForeignAssembly,
  kHasArrays,
  kHasRecords,
  kHasFloats,
  kHasLoops,
  kTraitCount
};
using Traits = std::bitset<kTraitCount>;

// Why some code may mean something else in the user's build than in SeaCoral's. No proof about it
// counts.
struct Mismatch {
  Place place;
  std::string what;
  bool changes_results = false;  // Nor can a test assert what it computes.
};

// The operands of one expression that C lets a compiler evaluate in any order.
struct OpenOrder {
  struct Operand {
    Uses uses;
    bool writes_shared = false;  // It assigns to memory that another of them uses.
    bool lends_shared = false;   // It gives a function a pointer to such memory.
  };

  Place place;
  std::vector<Operand> operands;
};

// A function as a file that uses it sees it.
struct Declared {
  Prototype prototype;
  bool is_system = false;  // A system header declares it.
  bool has_body = false;   // It is static and defined, if only by a system header.
  bool is_weak = false;
  bool never_returns = false;
  bool varies = false;   // Its results differ between runs or C libraries.
  std::string accessor;  // If the file takes its address: the symbol of `void *accessor(void)`.
};

struct FunctionParameter {
  Parameter declared;     // After decay. One with no name is called "argN", N from 1.
  bool is_array = false;  // Written with brackets.
  std::string length;     // The parameter n of `T p[n]`.
  bool non_null = false;  // `T p[static N]`, or the nonnull attribute.
  bool is_list = false;   // A va_list.
  bool is_spare = false;  // It stands for an argument after the named ones.
};

// A function that the user's code defines, or a header of its target.
struct Function {
  std::string name;
  Place place;             // Of its name.
  uint32_t body_line = 0;  // Of its opening brace.
  uint32_t last_line = 0;
  std::string signature;  // Equal for functions that one pointer type can call.
  bool is_static = false;
  bool is_internal = false;   // It is hidden, or only a private header declares it.
  bool is_weak = false;       // It gives way to another file's definition.
  bool runs_unasked = false;  // A constructor or a destructor.
  bool is_system = false;     // A header of its target defines it. It gets no labels and no tests.
  bool is_naked = false;      // Its body is assembly that follows no rule of C.
  bool is_variadic = false;
  bool has_prototype = false;
  std::vector<FunctionParameter> parameters;  // A variadic one has some more, for tests to pass.
  Parameter result;
  std::set<std::string> awaited;              // The volatile globals that its idle loops wait on.
  std::map<uint32_t, Parameter> taken_types;  // What its va_arg takes, by the key in its hook.
  Uses uses;
  Traits traits;
  std::optional<Mismatch> mismatch;
  std::vector<OpenOrder> open_orders;
  std::vector<PointerFact> facts;
  // The symbol of `void caller(void **arguments, void *result)`; empty if none can be written.
  std::string caller;
  // If not empty, the labelled text has the caller only when this macro is defined.
  std::string caller_macro;
  // Of a weak one: if this macro is defined, the labelled text runs its statements before the body.
  std::string replacement_macro;
  // Pairs of lines, between which a condition made of literals keeps every run out.
  std::vector<std::pair<uint32_t, uint32_t>> switched_off;
  // The asserts with which it opens, on its own inputs.
  std::vector<OpeningAssert> opening_asserts;
  Vocabulary vocabulary;
  ValueUses value_uses;
  ControlFlow flow;
};

// A variable with linkage that the user's code declares or defines.
struct GlobalVariable {
  std::string name;
  Place place;
  uint32_t type = 0;
  bool is_static = false;
  bool is_const = false;
  bool is_volatile = false;
  bool is_weak = false;
  bool is_defined = false;  // In this translation unit; a tentative definition counts.
  bool has_initializer = false;
  bool at_file_scope = false;  // Otherwise it is only declared inside functions.
  Uses uses;
  bool has_fixed_addresses = false;  // In its initializer.
  std::optional<Mismatch> mismatch;
  std::string accessor;  // If defined here: the symbol of `void *accessor(void)`.
};

// They change when some tokens do, and when these move.
struct Digests {
  std::string code;
  std::string lines;
  std::string wording;  // The tokens themselves, without the number of any `__FILE__, __LINE__`.
};

// Where a function's body begins and ends in the text of a translation unit.
struct BodySpan {
  std::string function;
  size_t begin = 0;
  size_t end = 0;
};

// A translation unit as another compiler, on another day, might have built it: where C leaves a
// choice open, this text makes the other one. What replay sees in both is fixed by C and the code.
struct Twin {
  std::string text;  // As SourceFile::labelled, with no labels. Empty if nothing would differ.
  std::vector<BodySpan> bodies;
  std::set<std::string> differing;  // Functions, and the empty name for anything outside them.
};

// A function that an attribute defines: `alias` by another function, or `ifunc` by its resolver.
struct Alias {
  std::string target;
  bool is_static = false;
};

// A parameter with no name is given one such as "arg1", which the code does not know.
inline bool CanName(const Function& function, size_t parameter) {
  const FunctionParameter& own = function.parameters[parameter];
  return !own.is_spare && own.declared.name != "arg" + std::to_string(parameter + 1);
}

// One translation unit.
struct SourceFile {
  std::filesystem::path path;
  std::string id;  // Letters and digits, from the path relative to the project's folder.
  bool is_fixture = false;
  bool is_given = true;  // Otherwise it is only there to be called.
  Machine machine;
  bool is_rewritten = false;               // It has what only that machine's compiler can build.
  std::vector<std::string> flags;          // All that it was read with, but for its machine's.
  std::vector<std::string> ignored_flags;  // As FileBuild::ignored.
  std::set<std::filesystem::path> user_files;  // Itself, and the headers that gave it a token.
  std::vector<Type> types;                     // One entry for each canonical, unqualified type.
  std::vector<Function> functions;
  std::vector<GlobalVariable> globals;
  std::map<std::string, Declared> declared;  // The functions that it uses or defines.
  std::map<std::string, Alias> aliases;
  std::set<std::string> visible;  // The user's functions that it declares at file scope.
  std::vector<Site> sites;        // Within a function, in the order of their labels.
  std::set<std::string> macros;   // Defined at its end, but for reserved ones and `#define A A`.
  std::set<std::string> texts;    // The string literals of the user's code.
  std::set<std::string> standard_macros;  // Those that name a limit or a truth, as C defines them.
  // What it includes, each as `<name>` or as a path. None unless a test can include them too.
  std::vector<std::string> headers;
  // The preprocessed text with the macros of seacoral/plugin/hooks.h, line markers that keep the
  // user's files and lines, and the callers and accessors. `main` is named sc_user_main.
  std::string labelled;
  std::vector<BodySpan> bodies;
  Twin twin;
  // What it puts in each section that a linker gives the symbols __start_NAME and __stop_NAME.
  std::map<std::string, Uses> sections;
  // Of each function and initializer by its name, and of all the rest under the empty name.
  std::map<std::string, Digests> digests;
};

struct UnreadFile {
  std::filesystem::path path;
  bool is_given = true;
  std::string reason;
};

struct Program {
  std::vector<SourceFile> files;  // In the order given, or by path with a database; fixtures last.
  std::vector<UnreadFile> unread;
};

struct ProgramOptions {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> chosen;    // If there are any, the other files are not given.
  std::vector<std::filesystem::path> fixtures;  // They get no labels.
  FileBuild build;                              // Of each file that `own_builds` lacks.
  std::vector<std::string> criteria;
  // A header that defines this function is the user's code wherever it lives.
  std::string entrypoint;
  // C expressions over the entry point's parameters and the globals, assumed when it is called.
  std::vector<std::string> assumptions;
  std::filesystem::path project_dir;
  // One that is not in `files` is read too: if there are any `files`, as one that is not given.
  std::map<std::filesystem::path, FileBuild> own_builds;
  std::filesystem::path only;  // If set, the one source to read, besides the fixtures.
  bool keeps_going = false;    // A source that cannot be read is listed, and is no error.
  uint32_t jobs = 1;
};

// Parses and labels each file. A C error comes back as Clang's own diagnostic.
absl::StatusOr<Program> ReadProgram(const ProgramOptions& options);

// Of the Clang that reads them.
std::string ClangVersion();

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_PROGRAM_H_
