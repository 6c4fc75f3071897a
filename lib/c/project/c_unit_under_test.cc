#include <algorithm>

#include "lib/c/export/c_notation.h"
#include "lib/c/export/test_program.h"
#include "lib/c/mutants/judge.h"
#include "lib/c/own_tests/own_tests.h"
#include "lib/c/own_tests/scripts.h"
#include "lib/c/project/c_project.h"
#include "lib/c/test_comp/xml_suite.h"
#include "lib/config/suite_formats.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

class CUnitUnderTest : public UnitUnderTest {
 public:
  CUnitUnderTest(CUnit unit, Settings settings)
      : unit_(std::move(unit)), settings_(std::move(settings)) {}

  const pb::Unit& unit() const override { return unit_.description; }

  std::vector<Warning> warnings() const override { return unit_.warnings; }
  std::vector<std::string> late_warnings() const override { return unit_.late_warnings; }

  std::unique_ptr<Replayer> MakeReplayer(const std::filesystem::path& cache,
                                         const std::filesystem::path& scratch,
                                         int stop) const override {
    std::unique_ptr<Replayer> replayer = MakeCReplayer(unit_, cache, scratch, stop);
    if (settings_.custom_tests.empty()) return replayer;
    replayer->set_own_test_runner([this, cache, stop](const std::filesystem::path& shared) {
      return RunOwnTests(unit_, settings_, cache, shared, stop);
    });
    return replayer;
  }

  std::unique_ptr<MutantJudge> MakeMutantJudge(const std::filesystem::path& cache,
                                               const std::filesystem::path& scratch,
                                               int stop) const override {
    return MakeCMutantJudge(unit_, cache, scratch, stop);
  }

  std::unique_ptr<Notation> MakeNotation() const override { return MakeCNotation(unit_); }

  absl::StatusOr<std::vector<pb::Test>> GivenTests(
      const std::filesystem::path& scratch, int stop,
      std::vector<std::string>& warnings) const override {
    if (settings_.test_comp.suite.empty()) return std::vector<pb::Test>();
    return XmlSuite(unit_.code, settings_, scratch / "test-comp", stop).Read(warnings);
  }

  absl::StatusOr<Suite> Export(SuiteContents contents,
                               const std::filesystem::path& scratch) const override {
    std::vector<pb::Test> own;
    std::ranges::copy_if(contents.tests, std::back_inserter(own), IsUsers);
    std::erase_if(contents.tests, IsUsers);
    SC_ASSIGN_OR_RETURN(TestProgram program, ProgramOf(unit_, contents));
    Suite suite;
    const Dialect& dialect = DialectOf(FindSuiteFormat(settings_.format)->name);
    for (const CTest& test : program.tests)
      suite.code[test.name] = test.Text(dialect, program.function);
    for (const CTest& test : program.findings)
      suite.code[test.name] = test.Text(PlainDialect(), "");
    suite.part = std::make_shared<TestProgram>(std::move(program));
    SC_ASSIGN_OR_RETURN(auto scripts, WriteOwnTestScripts(own, settings_.run.output));
    suite.files.merge(scripts);
    if (settings_.test_comp.property.empty()) return suite;
    // A cancelled run still gives its suite.
    SC_ASSIGN_OR_RETURN(auto xml,
                        XmlSuite(unit_.code, settings_, scratch / "test-comp", -1).Write(contents));
    suite.files.merge(xml);
    return suite;
  }

 private:
  const CUnit unit_;
  const Settings settings_;
};

}  // namespace

std::unique_ptr<UnitUnderTest> MakeCUnitUnderTest(CUnit unit, const Settings& settings) {
  return std::make_unique<CUnitUnderTest>(std::move(unit), settings);
}

}  // namespace seacoral
