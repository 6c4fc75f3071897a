// Random expressions and small programs do in the engine what they do natively.
#include <bit>
#include <cmath>
#include <random>

#include "engine/dead_labels.h"
#include "engine/exchange.h"
#include "engine/interpreter.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/wire.h"
#include "tests/symex/random_program.h"
#include "tests/symex/rig.h"
#include "tests/testing/scratch.h"

namespace seacoral::symex {
namespace {

struct Behaviour {
  bool is_clean = false;
  std::set<uint32_t> labels;
};

class Agreement : public testing::TestWithParam<uint32_t> {
 protected:
  void Build(const ProgramShape& shape) {
    shape_ = shape;
    source_ = RandomProgram(GetParam(), shape);
    Settings settings;
    settings.project.files = {scratch_.Write("random.c", source_)};
    settings.project.entrypoint = "check";
    ASSERT_OK_AND_ASSIGN(rig_, Rig::Make(settings, scratch_.path()));
  }

  std::string RandomNumber(size_t size) {
    const uint64_t edge = (uint64_t{1} << (8 * size - 1)) - (random_() % 2);
    const std::array<uint64_t, 5> choices = {random_() % 4, random_() % 100, -(random_() % 100),
                                             random_(), edge};
    return FromInteger(choices[random_() % choices.size()], size);
  }

  std::string RandomReal(size_t size) {
    const std::array<double, 8> choices = {
        0, -0.0, 2.5, -1e9, 1e-42, NAN, INFINITY, static_cast<double>(random_() % 1000) / 7};
    return FromReal(choices[random_() % choices.size()], size);
  }

  // All arguments but the last.
  std::string RandomArguments() {
    std::string flat = FromInteger(random_() % shape_.functions, 1);
    for (const size_t size : {4, 4, 8, 1}) flat += RandomNumber(size);
    for (const size_t size : {8, 4}) flat += RandomReal(size);
    return flat;
  }

  TestInputs ToTest(const std::string& flat) {
    return InstantiateFlat(rig_->unit().code.model, flat).value().inputs;
  }

  Behaviour Natively(const TestInputs& test) {
    const Trial trial = rig_->replayer().Try(Serialize(test)).value();
    return {trial.ending == Trial::Ending::kClean,
            {trial.test.labels().begin(), trial.test.labels().end()}};
  }

  // Empty if the run fails.
  std::string NativeResult(const std::string& arguments) {
    const Outcome outcome =
        *ParseOutcome(rig_->replayer().Confirm(Serialize(ToTest(arguments)))->test.outcome());
    return outcome.checks.empty() ? "" : outcome.checks[0].bytes;
  }

  // The inputs stay symbolic, and the path that the test's values satisfy is followed.
  static Behaviour InTheEngine(World* world, const TestInputs& test) {
    std::vector<State> states = {FirstState(world, std::make_shared<const Seed>(test))};
    const auto is_taken = [](const State& state) {
      return (!state.ending || !state.ending->is_unmodelled) &&
             std::ranges::all_of(state.pending,
                                 [&](Term condition) { return state.model.Satisfies(condition); });
    };
    while (true) {
      const auto taken = std::ranges::find_if(states, is_taken);
      if (taken == states.end()) return {};
      State state = std::move(*taken);
      states.clear();
      if (!state.ending.has_value()) {
        Execute(world, std::move(state), &states);
        continue;
      }
      Behaviour behaviour = {state.ending->kind == Ending::Kind::kClean};
      for (const Met& met : state.met) {
        if (state.model.Satisfies(met.condition)) behaviour.labels.insert(met.label);
      }
      return behaviour;
    }
  }

  void CompareRuns(int runs) {
    World world(rig_->unit().code, rig_->code(), rig_->labels(), rig_.get(), 0);
    int clean = 0;
    for (int run = 0; run < runs; ++run) {
      const std::string arguments = RandomArguments();
      const TestInputs test = ToTest(arguments + NativeResult(arguments));
      const Behaviour native = Natively(test);
      const Behaviour engine = InTheEngine(&world, test);
      ASSERT_EQ(engine.is_clean, native.is_clean) << ToMessage(test).ShortDebugString() << "\n"
                                                  << source_;
      ASSERT_EQ(engine.labels, native.labels) << ToMessage(test).ShortDebugString() << "\n"
                                              << source_;
      clean += native.labels.contains(rig_->LabelOf("result == expected")) ? 1 : 0;
    }
    EXPECT_GT(clean, runs / 5) << "too few runs compared a result";
  }

  void CheckProofs() {
    for (int run = 0; run < 2000; ++run) {
      for (const uint32_t label : Natively(ToTest(RandomArguments())).labels) {
        ASSERT_FALSE(rig_->proved.contains(label)) << "label " << label << " of\n" << source_;
      }
    }
  }

  Scratch scratch_;
  ProgramShape shape_;
  std::string source_;
  std::unique_ptr<Rig> rig_;
  std::mt19937_64 random_{GetParam()};
};

TEST_P(Agreement, Expressions) {
  ASSERT_NO_FATAL_FAILURE(Build({.functions = 60, .statements = 0}));
  CompareRuns(150);
}

TEST_P(Agreement, FloatsAndLibm) {
  ASSERT_NO_FATAL_FAILURE(Build({.functions = 60, .statements = 0, .result = "bits_of(F)"}));
  CompareRuns(200);
}

TEST_P(Agreement, Programs) {
  ASSERT_NO_FATAL_FAILURE(Build({.functions = 15, .statements = 4}));
  CompareRuns(150);
}

// This one forks, merges and solves.
TEST_P(Agreement, OffersReplayAndProofsHold) {
  ASSERT_NO_FATAL_FAILURE(Build({.functions = 4, .statements = 2, .has_floats = false}));
  rig_->NewExplorer({.max_queries = 150})->Explore();
  EXPECT_EQ(rig_->mistaken_offers, 0) << source_;
  EXPECT_GT(rig_->covered.size(), 4) << source_;
  CheckProofs();
}

// The search asks only about labels that it has not met. Here induction is asked about all.
TEST_P(Agreement, InductionProvesNoLabelThatARunMeets) {
  ASSERT_NO_FATAL_FAILURE(Build({.functions = 12, .statements = 3, .has_floats = false}));
  World world(rig_->unit().code, rig_->code(), rig_->labels(), rig_.get(), 0);
  DeadLabels dead_labels(&world, 0, [] { return false; });
  while (dead_labels.TryNext()) continue;
  EXPECT_FALSE(rig_->proved.empty()) << source_;
  CheckProofs();
}

INSTANTIATE_TEST_SUITE_P(Seeds, Agreement, testing::Range(1U, 3U));

}  // namespace
}  // namespace seacoral::symex
