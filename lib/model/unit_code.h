#ifndef SEACORAL_MODEL_UNIT_CODE_H_
#define SEACORAL_MODEL_UNIT_CODE_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "seacoral/model/input_model.h"

namespace seacoral {

// These are the messages of seacoral/c_unit.proto, which says what each field means.

// A function that stands in for another.
struct Stub {
  enum Kind : uint8_t { kUndefined, kLibrary, kReplaced, kCallback, kWeak };
  enum Result : uint8_t { kAny, kStatus, kCharacter, kCount, kFailure, kLine, kBlock };

  struct Argument {
    enum Use : uint8_t { kValue, kText, kRead, kWritten, kFilled, kCalled };
    Use use = kValue;
    std::string size;
    bool is_optional = false;
  };

  std::string name;
  Kind kind = kUndefined;
  Prototype prototype;
  std::vector<Argument> arguments;
  Result result = kAny;
  std::string most;
  std::optional<uint32_t> answers;
  uint32_t source = 0;
  bool never_returns = false;
  bool real_one_varies = false;
  std::string stream_function;
};

struct CSource {
  std::string path, id, labelled;
  std::vector<uint32_t> site_labels;
  bool is_fixture = false;
  std::vector<std::string> macros, flags, labelled_flags, replaced_inside, replaced_outside;
  bool has_foreign_assembly = false;
};

struct OpeningAssert {
  uint32_t first_line = 0;
  uint32_t last_line = 0;
  std::string condition;
};

struct FunctionLines {
  std::string function, file;
  uint32_t first_line = 0;
  uint32_t last_line = 0;
};

// All that it takes to build and call one entry point. Its message is CUnit.
struct UnitCode {
  bool has_init() const { return !init.name.empty(); }
  bool has_oracle() const { return !oracle.name.empty(); }

  InputModel model;
  std::vector<CSource> sources;
  std::string harness, surroundings;
  Callee entry, init, oracle;
  bool seek_oracle_failures = false;
  std::vector<std::string> ignored_kinds;
  double test_timeout = 0;
  std::string clang, project_dir, main_declaration, machine, triple;
  std::vector<std::string> source_flags, labelled_flags, link_flags, external_calls, shadowing;
  std::vector<OpeningAssert> opening_asserts;
  std::deque<Stub> stubs;
  bool defines_main = false;
  bool has_unordered_calls = false;
  bool has_fixed_addresses = false;
  bool entry_is_variadic = false;
  bool has_assembly = false;
  bool keeps_c_locale = false;
  bool depends_on_target = false;
  std::vector<FunctionLines> definitions;
};

}  // namespace seacoral

#endif  // SEACORAL_MODEL_UNIT_CODE_H_
