#include "lib/support/process.h"

#include <unistd.h>

#include <csignal>
#include <string>

#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::HasSubstr;

constexpr absl::Duration kPatience = absl::Seconds(30);

// A shell whose child has left its session. Each holds the channel, which closes when all are gone.
Command Family(const Descriptor& channel) {
  return {.arguments = {"sh", "-c", "setsid sh -c 'echo >&3; exec sleep 100' & sleep 100"},
          .channel = channel.get()};
}

// How many bytes come next: 0 once the other end is closed, -1 if nothing happens.
ssize_t Hear(const Descriptor& channel) {
  char byte = 0;
  return WaitReadable({channel.get()}, kPatience).has_value() ? read(channel.get(), &byte, 1) : -1;
}

TEST(Process, ReportsOutputStatusAndSignals) {
  ASSERT_OK_AND_ASSIGN(const Completed exited,
                       RunToEnd({.arguments = {"sh", "-c", "echo $WORD; echo b >&2; exit 3"},
                                 .environment = {"WORD=a"}},
                                kPatience));
  EXPECT_EQ(exited.output, "a\nb\n");
  EXPECT_EQ(exited.exit.status, 3);
  EXPECT_THAT(Scratch().Run({"sh", "-c", "kill -SEGV $$"}).exit.Describe(), HasSubstr("SIGSEGV"));
}

TEST(Process, NamesAMissingProgram) {
  EXPECT_THAT(Message(Process::Start({.arguments = {"/no/such program"}}).status()),
              testing::AllOf(HasSubstr("/no/such program"), HasSubstr("No such file")));
}

TEST(Process, GivesUpAtItsDeadlineOrWhenStopped) {
  const Command sleeper = {.arguments = {"sleep", "100"}};
  EXPECT_TRUE(absl::IsDeadlineExceeded(RunToEnd(sleeper, absl::Milliseconds(20)).status()));
  ASSERT_OK_AND_ASSIGN(auto stop, SocketPair());
  stop.second = Descriptor();
  EXPECT_TRUE(absl::IsCancelled(RunToEnd(sleeper, kPatience, stop.first.get()).status()));
}

TEST(Process, StopsADescendantThatOutgrowsItsMemory) {
  // With no newline, tail has to keep all 300 MB.
  ASSERT_OK_AND_ASSIGN(
      const Completed run,
      RunToEnd({.arguments = {"sh", "-c", "(head -c 300M /dev/zero; sleep 100) | tail -n 1"},
                .memory_mb = 50},
               kPatience));
  EXPECT_TRUE(run.exit.out_of_memory) << run.exit.Describe();
}

TEST(Process, StopsAContainedChildThatStartsTooManyOthers) {
  const Scratch scratch;
  ASSERT_OK_AND_ASSIGN(
      const Completed run,
      RunToEnd({.arguments = {"sh", "-c", "for i in $(seq 300); do (sleep 100 &); done; sleep 100"},
                .directory = scratch.path(),
                .contained = true},
               kPatience));
  EXPECT_THAT(run.exit.Describe(), testing::HasSubstr("more than 256 processes"));
}

TEST(Process, NoDescendantOutlivesTheObject) {
  ASSERT_OK_AND_ASSIGN(auto channel, SocketPair());
  {
    ASSERT_OK_AND_ASSIGN(const Process family, Process::Start(Family(channel.second)));
    channel.second = Descriptor();
    ASSERT_EQ(Hear(channel.first), 1);
  }
  EXPECT_EQ(Hear(channel.first), 0);
}

TEST(Process, NoDescendantOutlivesAHostThatIsKilled) {
  ASSERT_OK_AND_ASSIGN(auto channel, SocketPair());
  const auto host = [&] {
    const absl::StatusOr<Process> family = Process::Start(Family(channel.second));
    if (family.ok() && Hear(channel.first) == 1) raise(SIGKILL);
  };
  EXPECT_EXIT(host(), testing::KilledBySignal(SIGKILL), "");
  channel.second = Descriptor();
  EXPECT_EQ(Hear(channel.first), 0);
}

TEST(Process, AContainedChildChangesNothingOutsideItsFolder) {
  const Scratch scratch;
  scratch.Write("canary", "alive");
  scratch.Write("inside/own", "");
  ASSERT_OK_AND_ASSIGN(
      const Completed run,
      RunToEnd({.arguments = {"sh", "-c",
                              "cat ../canary; echo >../canary; echo >../new; rm -f ../canary"},
                .directory = scratch.path() / "inside",
                .contained = true},
               kPatience));
  EXPECT_THAT(run.output, testing::StartsWith("alive"));
  EXPECT_EQ(scratch.Read("canary"), "alive");
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "new"));
}

}  // namespace
}  // namespace seacoral
