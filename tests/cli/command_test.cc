// The real command, as a user runs it.

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>

#include "absl/strings/str_cat.h"
#include "lib/support/files.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr const char* kProgram = SEACORAL_BUILD_DIR "/bin/seacoral";

struct Result {
  int status = 0;
  std::string out;
  std::string err;
};

MATCHER_P(StopsWith, text, "") {
  *result_listener << "status " << arg.status << ", standard error: " << arg.err;
  return arg.status == 2 && arg.err.find(text) != std::string::npos;
}

MATCHER_P(Prints, text, "") {
  *result_listener << "status " << arg.status << ", output: " << arg.out << arg.err;
  return arg.status == 0 && arg.out.find(text) != std::string::npos;
}

class Cli : public ::testing::Test {
 protected:
  Cli() {
    scratch.Write("unit.c", R"(int sign(int x) {
  if (x < 0) return -1;
  return 1;
}
int share(unsigned total, unsigned parts) {
  if (parts > 100) return 0;
  return total / parts;
}
int stuck(unsigned char x) {
  if (x * x == 2) return 1;
  return 0;
}
)");
  }

  // Runs a shell script, in which "$0" is the command.
  Result Shell(const std::string& script) const {
    const Completed completed =
        scratch.Run({"bash", "-c", absl::StrCat("exec 2>stderr\n", script), kProgram});
    return {completed.exit.status, completed.output, scratch.Read("stderr")};
  }

  Result Seacoral(const std::string& arguments) const { return Shell("\"$0\" " + arguments); }

  // The configuration that these flags make.
  std::string Init(const std::string& arguments) const {
    fs::remove(scratch.path() / "seacoral.toml");
    EXPECT_THAT(Seacoral("init " + arguments), Prints("Wrote seacoral.toml"));
    return scratch.Read("seacoral.toml");
  }

  Scratch scratch;
};

TEST_F(Cli, DescribesItself) {
  EXPECT_THAT(Seacoral("--version").out, ContainsRegex("^seacoral [0-9]+\\.[0-9]+\\.[0-9]+\n$"));
  EXPECT_THAT(Seacoral("tools"), Prints("libfuzzer"));
  scratch.Write("seacoral.toml", "broken");
  EXPECT_THAT(Seacoral("--help"), AllOf(Prints("--max-cstring-length"), Prints("--libfuzzer-runs"),
                                        Not(Prints("--force-preprocess"))));
}

TEST_F(Cli, TheConfigurationPageIsCurrent) {
  ASSERT_OK_AND_ASSIGN(const std::string page,
                       ReadFile(SEACORAL_SOURCE_DIR "/docs/configuration.md"));
  EXPECT_EQ(Shell("SEACORAL_PLUGIN_PATH= \"$0\" config doc").out, page)
      << "Run: build/bin/seacoral config doc > docs/configuration.md";
}

TEST_F(Cli, BadCommandLinesSayWhatIsWrong) {
  EXPECT_THAT(Seacoral(""), StopsWith("project.files: no source files"));
  EXPECT_THAT(Seacoral("genrate unit.c"), StopsWith("the commands are generate,"));
  EXPECT_THAT(Seacoral("config"), StopsWith("`config doc'"));
  EXPECT_THAT(Seacoral("merge"), StopsWith("no source files"));
  EXPECT_THAT(Seacoral("merge unit.c"), StopsWith("needs the shards' output folders"));
  EXPECT_THAT(Seacoral("unit.c --entrypiont sign"), StopsWith("did you mean `--entrypoint'?"));
  EXPECT_THAT(Seacoral("unit.c --entrypoint"), StopsWith("`--entrypoint' needs a value"));
  EXPECT_THAT(Seacoral("unit.c --entrypoint --time 5"), StopsWith("`--entrypoint' needs a value"));
  EXPECT_THAT(Seacoral("unit.c --time soon"), StopsWith("run.time: expected a number, not `soon'"));
  EXPECT_THAT(Seacoral("unit.c --libfuzzer-runs x"), StopsWith("libfuzzer.runs: expected"));
  EXPECT_THAT(Seacoral("unit.c --fail-on bugs"), StopsWith("--fail-on: expected defect"));
  EXPECT_THAT(Seacoral("unit.c --min-coverage 101"), StopsWith("--min-coverage: expected"));
  EXPECT_THAT(Seacoral("-C none.toml --console-level 0"), StopsWith("none.toml"));
  EXPECT_THAT(Seacoral("--version >/dev/full"), StopsWith("cannot write to standard output"));
}

TEST_F(Cli, UnknownNamesSuggestTheNearest) {
  EXPECT_THAT(Seacoral("unti.c"), StopsWith("did you mean `unit.c'?"));
  EXPECT_THAT(Seacoral("unit.c --entrypoint sing"), StopsWith("did you mean `sign'?"));
  EXPECT_THAT(Seacoral("unit.c --entrypoint sign --criterion brunch"), StopsWith("`branch'?"));
  EXPECT_THAT(Seacoral("unit.c --entrypoint sign --tools libfuzer"), StopsWith("`libfuzzer'?"));
  scratch.Write("seacoral.toml", "[run]\ntiem = 4\n");
  EXPECT_THAT(Seacoral("check"), StopsWith("seacoral.toml:2: unknown key `run.tiem'; did you"));
}

TEST_F(Cli, ControlCharactersDoNotReachTheTerminal) {
  EXPECT_THAT(Seacoral("'\033[2J.c'"), AllOf(StopsWith("\\x1b[2J.c"), Not(StopsWith("\033"))));
}

TEST_F(Cli, TheLastFlagWinsButIncludesAndMacrosAccumulate) {
  EXPECT_THAT(Init("--time 1 --time=2 -I a -Ib,c -DX=1 -D 'F(a,b)=a' -DX=2 --entrypoint= unit.c"),
              AllOf(HasSubstr("\ntime = 2\n"), HasSubstr("\ninclude-dirs = [\"a\", \"b,c\"]\n"),
                    HasSubstr("\ndefines = [\"F(a,b)=a\", \"X=2\"]\n"),
                    HasSubstr("\nfiles = [\"unit.c\"]\n")));
  EXPECT_THAT(Init("--files a.c,b.c --c-pre-processor-flags '-DA -Ib' -- -c.c"),
              AllOf(HasSubstr("\nfiles = [\"-c.c\", \"a.c\", \"b.c\"]\n"),
                    HasSubstr("\nc-pre-processor-flags = [\"-DA\", \"-Ib\"]\n")));
}

TEST_F(Cli, BooleanFlags) {
  EXPECT_THAT(Init("--clean-start unit.c --empty-blocks=false --export-split-suite true"),
              AllOf(HasSubstr("\nclean-start = true\n"), HasSubstr("\nfiles = [\"unit.c\"]\n"),
                    HasSubstr("\nempty-blocks = false\n"), HasSubstr("\nsplit-suite = true\n")));
  EXPECT_THAT(Init("--seek-oracle-failures --ignore-oracle-failures"),
              HasSubstr("\nseek-oracle-failures = false\n"));
  EXPECT_THAT(Init("--ignore-oracle-failures --seek-oracle-failures"),
              HasSubstr("\nseek-oracle-failures = true\n"));
}

TEST_F(Cli, InitThenCheck) {
  const std::string written = Init("unit.c --entrypoint sign");
  EXPECT_THAT(Seacoral("check"), Prints("`sign' has 2 labels"));
  EXPECT_FALSE(fs::exists(scratch.path() / "_sc"));
  EXPECT_THAT(Seacoral("init other.c"), StopsWith("exists already"));
  EXPECT_EQ(scratch.Read("seacoral.toml"), written);
}

TEST_F(Cli, FlagsWinOverTheNearestFileUpwards) {
  Init("unit.c --entrypoint sign");
  fs::create_directories(scratch.path() / "a/b");
  EXPECT_THAT(Shell("cd a/b && \"$0\" labels"), Prints("unit.c:2:"));
  EXPECT_THAT(Shell("cd a/b && \"$0\" labels --entrypoint stuck"), Prints("unit.c:10:"));
}

TEST_F(Cli, FlagsWithNoEffectGetNoticesThatTheLevelFilters) {
  const std::string line =
      "check --prover-unwind 5 --prover-quick unit.c --entrypoint sign --force-preprocess";
  const Result result = Seacoral(line);
  EXPECT_THAT(result, Prints("valid"));
  EXPECT_THAT(result.err, AllOf(HasSubstr("`prover'"), HasSubstr("run.force-preprocess")));
  EXPECT_EQ(Seacoral(line + " --console-level 2").err, "");
}

TEST_F(Cli, SummarizesARunAndItsStoredResults) {
  Init("unit.c --entrypoint sign --rte-time 0");
  for (const char* command : {"generate", "replay", "export"}) {
    const Result result = Seacoral(absl::StrCat(command, " --fail-on finding,unknown"));
    EXPECT_THAT(result, Prints("\nCoverage statistics for `sign': cov: 2 (100.0%) uncov: 0 (0.0%) "
                               "unkwn: 0 (0.0%) with 2 tests\n"
                               "Covered labels: {1, 2}\n"
                               "Uncoverable labels: {}\n"
                               "Crash statistics: rte: 0 tests\n"));
    EXPECT_THAT(result.out, AllOf(StartsWith("Test 1: covering labels {"),
                                  HasSubstr("make -C _sc/out check\n"), HasSubstr("\nLog: _sc/")));
    EXPECT_THAT(result.err, Not(HasSubstr("\r")));
  }
}

TEST_F(Cli, ADefectFailsTheRunOnlyIfAsked) {
  Init("unit.c --entrypoint share");
  EXPECT_THAT(Seacoral(""), AllOf(Prints(": triggering division-by-zero at unit.c:7\n"),
                                  Prints("unit.c:7: DEFECT"), Prints("rte: 1 test\n")));
  const Result gated = Seacoral("replay --fail-on defect");
  EXPECT_EQ(gated.status, 1);
  EXPECT_THAT(gated.err, HasSubstr("--fail-on defect: 1 defect"));
}

TEST_F(Cli, UnknownLabelsAreExplainedAndGated) {
  Init("unit.c --entrypoint stuck --tools libfuzzer --libfuzzer-runs 1000");
  EXPECT_THAT(Seacoral("--min-coverage 50"), AllOf(Prints("\nUnknown: "), Prints("x * x == 2")));
  EXPECT_EQ(Seacoral("export --min-coverage 51").status, 1);
  EXPECT_EQ(Seacoral("export --fail-on unknown").status, 1);
}

TEST_F(Cli, ASignalKeepsWhatWasFound) {
  Init("unit.c --entrypoint stuck --tools libfuzzer --time 1000");
  for (const char* name : {"INT", "TERM"}) {
    // With job control on, the whole group can be signalled, as a terminal does.
    const Result result = Shell(absl::StrCat(R"(rm -rf _sc; set -m; "$0" & job=$!
      until grep -q '1/2 covered' stderr; do kill -0 $job || exit; sleep 0.1; done
      kill -s )",
                                             name, " -- -$job; wait $job"));
    EXPECT_THAT(result, StopsWith("interrupted"));
    EXPECT_THAT(result.out, AllOf(HasSubstr("cov: 1 (50.0%)"), Not(HasSubstr("failed"))));
    EXPECT_THAT(scratch.Read("_sc/out/report.json"), HasSubstr("\"COVERED\""));
    EXPECT_THAT(Seacoral("replay"), Prints("cov: 1 (50.0%)"));
  }
}

TEST_F(Cli, ASecondSignalExitsAtOnce) {
  Init("unit.c --entrypoint stuck --tools libfuzzer --time 1000");
  // Standard output is a full pipe, so the first signal alone can never end the command.
  EXPECT_THAT(Shell(R"(mkfifo full; exec 4<>full
      dd if=/dev/zero of=full bs=4096 oflag=nonblock 2>/dev/null
      "$0" >full & job=$!
      until grep -q covered stderr; do kill -0 $job || exit; sleep 0.1; done
      kill -INT $job; sleep 0.5; kill -INT $job; wait $job)"),
              StopsWith("stopped at once"));
}

TEST_F(Cli, ProgressIsOneLiveLineOnATerminal) {
  const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  ASSERT_TRUE(terminal.valid() && unlockpt(terminal.get()) == 0);
  const Result result = Shell(absl::StrCat(
      "TERM=xterm \"$0\" unit.c --entrypoint sign --tools libfuzzer 2>", ptsname(terminal.get())));
  EXPECT_THAT(result, Prints("cov: 2 (100.0%)"));

  std::string screen;
  std::array<char, 4096> buffer;
  for (ssize_t count = 0; (count = read(terminal.get(), buffer.data(), buffer.size())) > 0;) {
    screen.append(buffer.data(), count);
  }
  // Each state erases the one before, and the last is erased before the summary.
  EXPECT_THAT(screen, ContainsRegex("\r\033\\[K[^\r\n]*sign: 2/2 covered[^\r\n]*\r\033\\[K"));
  EXPECT_THAT(screen, Not(ContainsRegex("2 covered[^\r\n]*\r\n")));
}

TEST_F(Cli, TheSampleIsCoveredAndItsDefectFound) {
  const Result result =
      Seacoral("-C '" SEACORAL_SOURCE_DIR "/examples/samples/modbus/seacoral.toml' --workdir work");
  EXPECT_THAT(result, AllOf(Prints("unkwn: 0 "), Prints("DEFECT: heap-buffer-overflow"),
                            Prints("rte: 1 test\n")));
}

}  // namespace
}  // namespace seacoral
