#include "lib/results/committed/moves.h"

#include <algorithm>
#include <set>
#include <vector>

#include "lib/engine/language/stems.h"
#include "lib/engine/pass/pass.h"
#include "lib/results/committed/run_comparison.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr double kLeastShare = 0.5;

class MoveFinder {
 public:
  MoveFinder(const Project& project, const Settings& settings, const TestData& data,
             WorkFolder& folder, int stop)
      : project_(project), settings_(settings), data_(data), folder_(folder), stop_(stop) {
    for (size_t i = 0; i < project.units().size(); ++i) {
      if (!data.stems().contains(project.units()[i].stem)) untested_.insert(i);
    }
    for (const auto& [stem, orphan] : data.orphans()) unclaimed_.insert(stem);
  }

  absl::StatusOr<Moves> Run() && {
    SC_RETURN_IF_ERROR(PairAll(/*by_name=*/true));
    // Tests that are set up by a renamed function can run only once that has been recognised.
    for (size_t known = SIZE_MAX;
         std::exchange(known, moves_.old_stems.size()) != moves_.old_stems.size();) {
      SC_RETURN_IF_ERROR(PairAll(/*by_name=*/false));
    }
    return std::move(moves_);
  }

 private:
  struct Pair {
    std::string stem;
    size_t unit = 0;
    double share = 0;
  };

  bool MayBe(const std::string& stem, const UnitInfo& unit, bool by_name) const {
    if (FunctionOfStem(stem) == FunctionOfStem(unit.stem)) return by_name;
    const std::string& file = data_.orphans().at(stem).file;
    return !by_name && (file.empty() || IsStemOfFile(stem, unit.file));
  }

  absl::Status PairAll(bool by_name) {
    std::vector<Pair> pairs;
    for (const std::string& stem : unclaimed_) {
      for (const size_t unit : untested_) {
        if (MayBe(stem, project_.units()[unit], by_name)) pairs.push_back({stem, unit});
      }
    }
    const auto rivals = [&](const Pair& one, const Pair& other) {
      return &one != &other && (one.stem == other.stem || one.unit == other.unit);
    };
    for (Pair& pair : pairs) {
      const auto is_rival = [&](const Pair& other) { return rivals(pair, other); };
      if (by_name && std::ranges::none_of(pairs, is_rival)) continue;
      SC_ASSIGN_OR_RETURN(pair.share, ShareThatPasses(pair));
    }
    for (const Pair& pair : pairs) {
      const auto is_as_good = [&](const Pair& other) {
        return rivals(pair, other) && other.share >= pair.share;
      };
      if ((by_name || pair.share >= kLeastShare) && std::ranges::none_of(pairs, is_as_good))
        Take(pair);
    }
    return absl::OkStatus();
  }

  Renames RenamesWith(const Pair& pair) const {
    Renames renames = moves_.renames;
    const UnitInfo& unit = project_.units()[pair.unit];
    if (FunctionOfStem(pair.stem) != FunctionOfStem(unit.stem)) {
      renames[FunctionOfStem(pair.stem)] = unit.function;
    }
    return renames;
  }

  void Take(const Pair& pair) {
    moves_.renames = RenamesWith(pair);
    moves_.old_stems[pair.unit] = pair.stem;
    unclaimed_.erase(pair.stem);
    untested_.erase(pair.unit);
  }

  // The share of the orphan's covering tests that give their expected results on the unit.
  absl::StatusOr<double> ShareThatPasses(const Pair& pair) const {
    SC_ASSIGN_OR_RETURN(const TestFile file, TestFile::Read(data_.FileOf(pair.stem, ".toml"),
                                                            settings_, RenamesWith(pair)));
    const Settings settings = SettingsFor(settings_, project_.units()[pair.unit]);
    const std::filesystem::path scratch = folder_.scratch() / "moves";
    const WorkFolder::Use use(folder_, scratch);
    ReplaySetups setups(project_, pair.unit, settings, folder_.cache(), scratch, stop_);
    std::vector<StoredTest> tests = file.Tests();
    std::erase_if(tests, [](const StoredTest& test) { return !test.shows.empty(); });
    double passed = 0;
    for (const StoredTest& stored : tests) {
      const absl::StatusOr<ReplaySetup> setup = setups.For(stored.settings);
      const absl::StatusOr<pb::Test> test =
          setup.ok() ? setup->notation->Read(stored.text) : setup.status();
      if (!test.ok()) continue;
      const absl::StatusOr<RunComparison> run = CompareRun(*setup, *test);
      if (absl::IsCancelled(run.status())) return run.status();
      if (!run.ok()) return 0;
      passed += run->has_changed() ? 0 : 1;
    }
    return tests.empty() ? 0 : passed / static_cast<double>(tests.size());
  }

  const Project& project_;
  const Settings& settings_;
  const TestData& data_;
  WorkFolder& folder_;
  const int stop_;
  std::set<size_t> untested_;
  std::set<std::string> unclaimed_;
  Moves moves_;
};

}  // namespace

absl::StatusOr<Moves> FindMoves(const Project& project, const Settings& settings,
                                const TestData& data, WorkFolder& folder, int stop) {
  return MoveFinder(project, settings, data, folder, stop).Run();
}

}  // namespace seacoral
