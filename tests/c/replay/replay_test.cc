// The compiled harness, the replayer and shrinking.
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "lib/c/project/c_project.h"
#include "lib/c/replay/server.h"
#include "lib/c/unit/build.h"
#include "lib/c/unit/harness.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/wire.h"
#include "tests/c/unit/fixture.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;
using Leaf = Instance::Leaf;
using ::testing::ElementsAre;

// Compares the memory of a paused run with what an instance says.
class Inspection {
 public:
  Inspection(const InputModel& model, const ReplayServer::Reply& paused)
      : model_(model), paused_(paused) {}

  uint64_t Address(const Holder& holder) const {
    if (holder.kind == Holder::Kind::kObject) return paused_.objects.at(holder.index);
    return holder.kind == Holder::Kind::kGlobal ? paused_.globals[holder.index]
                                                : Global("argument");
  }

  // Every byte, so that padding and inactive members must be zero.
  std::string Image(const Holder& holder) const {
    const Type& type = model_.types[holder.type];
    const uint64_t count = holder.length + (type.extent == Type::kString ? 1 : 0);
    const bool is_object = holder.kind == Holder::Kind::kObject;
    std::string image(is_object ? count * model_.types[type.element].size : type.size, '\0');
    for (const Leaf& leaf : holder.leaves) {
      const std::string bits = leaf.target.has_value() ? PointerBits(leaf) : leaf.bits;
      for (size_t i = 0; i < (leaf.bit_width > 0 ? leaf.bit_width : 8 * bits.size()); ++i) {
        const uint64_t at = leaf.bit_offset + i;
        image.at(at / 8) |= (bits[i / 8] >> i % 8 & 1) << at % 8;
      }
    }
    return image;
  }

 private:
  uint64_t Global(const std::string& name) const {
    const auto found = std::ranges::find(model_.globals, name, &Global::name);
    return paused_.globals.at(found - model_.globals.begin());
  }

  std::string PointerBits(const Leaf& leaf) const {
    const Pointer& target = *leaf.target;
    if (target.kind == Pointer::kFunction) return FromInteger(1, sizeof(void*));
    const uint64_t base =
        target.kind == Pointer::kGlobal ? Global(target.name) : paused_.objects.at(target.object);
    const uint64_t stride = model_.types[model_.types[leaf.type].element].size;
    return FromInteger(base + (target.offset * stride), sizeof(void*));
  }

  const InputModel& model_;
  const ReplayServer::Reply& paused_;
};

using Harness = UnitFixture;

TEST_F(Harness, BuildsExactlyWhatTheInstanceSays) {
  ASSERT_OK_AND_ASSIGN(const CUnit unit, MakeEveryKind());
  const InputModel& model = unit.code.model;
  Build build = {.link_flags = {PrivateDirectory() / "runtime/libreplay_server.a"}};
  ASSERT_OK_AND_ASSIGN(build.header,
                       ReadFile(SEACORAL_SOURCE_DIR "/lib/c/runtime/replay_backend.h"));
  ASSERT_OK_AND_ASSIGN(const auto built, BuildUnit(unit.code, build, scratch_.path() / "cache"));
  ReplayServer server({.arguments = {built[0]},
                       .directory = scratch_.path() / "run",
                       .contained = true,
                       .guards_signals = true},
                      unit.description.labels_size(),
                      model.globals.size() + InputFunctions(model).size());

  const auto check = [&](const std::string& flat) {
    const absl::StatusOr<Instance> instance = InstantiateFlat(model, flat);
    std::vector<std::string> expected;
    std::vector<std::string> actual;
    const auto inspect = [&](const ReplayServer::Reply& paused) {
      if (!instance.ok() || paused.head.kind != SC_REPLY_AFTER_CALL) return;
      const Inspection inspection(model, paused);
      for (const Holder& holder : instance->holders) {
        expected.push_back(inspection.Image(holder));
        // One byte more shows that a block has no slack.
        const size_t slack = holder.kind == Holder::Kind::kObject ? 1 : 0;
        actual.push_back(
            server.Peek(inspection.Address(holder), expected.back().size() + slack).bytes);
        // The address of a function is not known here, only that it has one.
        for (const Leaf& leaf : holder.leaves) {
          if (!leaf.target.has_value() || leaf.target->kind != Pointer::kFunction) continue;
          const bool is_set = !IsZero(actual.back().substr(leaf.bit_offset / 8, sizeof(void*)));
          actual.back().replace(leaf.bit_offset / 8, sizeof(void*),
                                FromInteger(is_set ? 1 : 0, sizeof(void*)));
        }
      }
    };
    const auto reply = server.Run({.flat = flat, .steps = 1000, .seconds = 10}, inspect);
    RC_ASSERT(reply.ok());
    RC_ASSERT(reply->head.outcome.ending == (instance.ok() ? SC_RETURNED : SC_REJECTED));
    if (!instance.ok()) return;
    RC_ASSERT(reply->objects.size() == instance->objects.size());
    RC_ASSERT_FALSE(actual.empty());
    RC_ASSERT(actual == expected);
  };
  EXPECT_TRUE(rc::check([&] {
    const std::string bytes = *FlatBytes();
    check(bytes);
    check(WithinBounds(model, bytes));
  }));
}

class Judging : public UnitFixture {
 protected:
  void Load(const std::string& code) {
    ASSERT_OK_AND_ASSIGN(unit_, Make(code));
    replayer_ = MakeCReplayer(unit_, scratch_.path() / "cache", scratch_.path() / "run", -1);
    ASSERT_OK(replayer_->Prepare());
  }

  std::string Inputs(const std::string& flat) const {
    return Serialize(InstantiateFlat(unit_.code.model, flat).value().inputs);
  }

  static std::string Int(int value) { return FromInteger(value, sizeof value); }

  CUnit unit_;
  std::unique_ptr<Replayer> replayer_;
};

TEST_F(Judging, ShrinksAWildIndexToTheNearestThatFails) {
  settings_.pointers.size_mappings = {"items:count"};
  ASSERT_NO_FATAL_FAILURE(Load(R"(
      int f(int ind, int noise, int count, const char *items) {
        return count > 0 && ind < count ? items[ind] : noise;
      })"));
  const std::string wild = Inputs(Int(-1389542982) + Int(777) + Int(3) + "\x01xyz");
  ASSERT_OK_AND_ASSIGN(const auto finding, replayer_->Diagnose(wild, absl::InfiniteFuture()));
  ASSERT_TRUE(finding.has_value());
  EXPECT_EQ(finding->test().summary(), "ind = -1, noise = 0, count = 1, items = new[1]");
  EXPECT_EQ(finding->kind(), "heap-buffer-overflow");
  EXPECT_EQ(finding->grade(), pb::DEFECT);
  EXPECT_EQ(finding->line(), 3);
}

TEST_F(Judging, ShrinksAFaultThatFollowsALongLoop) {
  ASSERT_NO_FATAL_FAILURE(Load(R"(
      int f(int noise, int divisor) {
        for (int i = 0; i < 100000; i++) noise ^= i;
        return noise / (divisor < 100);
      })"));
  ASSERT_OK_AND_ASSIGN(const auto finding,
                       replayer_->Diagnose(Inputs(Int(777) + Int(54321)), absl::InfiniteFuture()));
  ASSERT_TRUE(finding.has_value());
  EXPECT_EQ(finding->test().summary(), "noise = 0, divisor = 100");
}

TEST_F(Judging, ShrinkingKeepsTheLabelsAndDropsTheRest) {
  ASSERT_NO_FATAL_FAILURE(Load(R"(
      struct node { int key; struct node *next; };
      int f(double real, struct node *list) { return real > 50 && list && list->key < -9; })"));
  const std::string large = Inputs(FromReal(8.25e77L, sizeof(double)) + "\x01" + Int(-123456) +
                                   "\x01" + Int(5) + "\x01" + Int(6));
  ASSERT_OK_AND_ASSIGN(const Trial before, replayer_->Confirm(large));
  const std::vector<uint32_t> labels(before.test.labels().begin(), before.test.labels().end());
  ASSERT_OK_AND_ASSIGN(const std::string small,
                       replayer_->Shrink(large, labels, {}, absl::InfiniteFuture()));
  ASSERT_OK_AND_ASSIGN(const Trial after, replayer_->Confirm(small));
  EXPECT_EQ(after.test.summary(), "real = 100.0, list = new, list->key = -10");
  EXPECT_THAT(after.test.labels(), testing::ElementsAreArray(labels));
}

std::vector<pid_t> ChildrenOf(pid_t parent) {
  std::ifstream list(absl::StrCat("/proc/", parent, "/task/", parent, "/children"));
  return {std::istream_iterator<pid_t>(list), {}};
}

TEST_F(Judging, ATestIsNotLostWithAServerThatWasKilled) {
  ASSERT_NO_FATAL_FAILURE(Load("int f(int a) { return a > 3; }"));
  ASSERT_OK(replayer_->Try(Inputs(Int(1))).status());
  int kills = 0;
  for (const pid_t launcher : ChildrenOf(getpid())) {
    for (const pid_t server : ChildrenOf(launcher)) kills += kill(server, SIGKILL) == 0 ? 1 : 0;
  }
  ASSERT_GT(kills, 0);
  for (int i = 0; i < 3; ++i) {
    ASSERT_OK_AND_ASSIGN(const Trial trial, replayer_->Confirm(Inputs(Int(4))));
    EXPECT_EQ(trial.ending, Trial::Ending::kClean) << trial.detail;
  }
}

TEST_F(Judging, EachRunStartsFromTheInitialStateWhateverTheLastDid) {
  settings_.project.max_calls = 1;
  ASSERT_NO_FATAL_FAILURE(Load(R"(
      #include <stdlib.h>
      #include <unistd.h>
      #include <sys/syscall.h>
      int f(char how) {
        static int calls;
        if (calls++ > 0) return 0;
        if (how == 1) exit(3);
        if (how == 2) *(volatile int *)8 = 0;
        for (int file = 0; how == 3 && file < 1024; file++) syscall(SYS_close, file);
        return 1;
      })"));
  ASSERT_OK_AND_ASSIGN(const Trial first, replayer_->Try(Inputs("")));
  std::vector<Trial::Ending> endings;
  for (const char* how : {"\x01", "\x02", "\x03"}) {
    ASSERT_OK_AND_ASSIGN(const Trial rough, replayer_->Try(Inputs(how)));
    endings.push_back(rough.ending);
    ASSERT_OK_AND_ASSIGN(const Trial next, replayer_->Try(Inputs("")));
    EXPECT_EQ(next.test.DebugString(), first.test.DebugString());
  }
  using enum Trial::Ending;
  EXPECT_THAT(endings, ElementsAre(kClean, kFailed, kRejected));
  ASSERT_OK_AND_ASSIGN(const Trial malformed, replayer_->Try("\xFF"));
  EXPECT_EQ(malformed.detail, "the test is malformed");
}

}  // namespace
}  // namespace seacoral
