#ifndef SEACORAL_TESTS_C_PROGRAM_FIXTURE_H_
#define SEACORAL_TESTS_C_PROGRAM_FIXTURE_H_

#include <string>
#include <utility>
#include <vector>

#include "lib/c/program/program.h"
#include "tests/testing/scratch.h"

namespace seacoral {

class ProgramFixture : public testing::Test {
 protected:
  ProgramFixture() {
    options_.project_dir = scratch_.path();
    options_.criteria = {"branch"};
  }

  absl::StatusOr<Program> TryRead(const std::string& code, const std::string& name = "a.c") {
    options_.files = {scratch_.Write(name, code)};
    return ReadProgram(options_);
  }

  SourceFile Read(const std::string& code, const std::string& name = "a.c") {
    absl::StatusOr<Program> program = TryRead(code, name);
    EXPECT_TRUE(program.ok()) << program.status();
    return program.ok() ? std::move(program->files.front()) : SourceFile();
  }

  Scratch scratch_;
  ProgramOptions options_;
};

}  // namespace seacoral

#endif  // SEACORAL_TESTS_C_PROGRAM_FIXTURE_H_
