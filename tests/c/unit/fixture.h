#ifndef SEACORAL_TESTS_C_UNIT_FIXTURE_H_
#define SEACORAL_TESTS_C_UNIT_FIXTURE_H_

#include <rapidcheck.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "lib/c/program/program.h"
#include "lib/c/unit/c_unit.h"
#include "seacoral/model/flat.h"
#include "tests/testing/scratch.h"

namespace seacoral {

// Makes units whose entry point is `f`.
class UnitFixture : public testing::Test {
 protected:
  UnitFixture() {
    settings_.project_dir = scratch_.path();
    settings_.project.entrypoint = "f";
    settings_.run.test_timeout = 10;
    settings_.build_tools.clang = SEACORAL_CLANG;
  }

  absl::StatusOr<CUnit> Make(const std::string& code) {
    SC_ASSIGN_OR_RETURN(const Program program, ReadProgram({.files = {scratch_.Write("a.c", code)},
                                                            .criteria = {"branch"},
                                                            .entrypoint = "f",
                                                            .project_dir = scratch_.path()}));
    return MakeCUnit(program, settings_);
  }

  // A unit with an input of each kind. The call copies its argument to `argument`.
  absl::StatusOr<CUnit> MakeEveryKind() {
    settings_.pointers = {.max_array_length = 9,
                          .max_depth = 4,
                          .max_string_length = 5,
                          .arrays = {"{struct all}.loose"},
                          .strings = {"{struct all}.words[_]", "{struct all}.text"},
                          .size_mappings = {"{struct all}:words:count", "{struct all}:reals:count",
                                            "{struct node}:bytes:size"},
                          .non_null = {"{struct all}.words[_]", "{struct all}.held"},
                          .empty_blocks = true};
    settings_.project.ignored_globals = {"argument"};
    SC_ASSIGN_OR_RETURN(const std::string code,
                        ReadFile(SEACORAL_SOURCE_DIR "/tests/c/unit/every_kind.c"));
    return Make(code);
  }

  Scratch scratch_;
  Settings settings_;
};

// Mostly small bytes, which make small lengths and each choice of pointer and member.
inline rc::Gen<std::string> FlatBytes() {
  const auto byte = rc::gen::weightedOneOf<char>(
      {{3, rc::gen::inRange<char>(0, 4)}, {1, rc::gen::arbitrary<char>()}});
  return rc::gen::resize(rc::kNominalSize, rc::gen::container<std::string>(250, byte));
}

// Few random bytes are a legal test. This zeroes each that would take them past a bound.
inline std::string WithinBounds(const InputModel& model, const std::string& bytes) {
  std::string flat;
  for (const char byte : bytes) {
    flat += byte;
    if (!InstantiateFlat(model, flat).ok()) flat.back() = '\0';
  }
  return flat;
}

}  // namespace seacoral

#endif  // SEACORAL_TESTS_C_UNIT_FIXTURE_H_
