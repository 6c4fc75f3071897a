// Runs the floating-point solver on a file of constraints, and prints how many each variant solves.
// Each line has columns apart by tabs: a name first, and a formula last. The first line is a
// header.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "numeric_solver/parser.h"
#include "numeric_solver/solver.h"

namespace seacoral::numeric {
namespace {

constexpr uint64_t kSeeds = 5;

struct Constraint {
  std::string name;
  Formula formula;
};

absl::StatusOr<std::vector<Constraint>> Read(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) return absl::NotFoundError("cannot read " + path);
  std::vector<Constraint> constraints;
  for (int number = 2; std::getline(file, line); ++number) {
    if (line.empty()) continue;
    absl::StatusOr<Formula> formula = Parse(line.substr(line.rfind('\t') + 1));
    if (!formula.ok()) {
      return absl::InvalidArgumentError(path + ":" + std::to_string(number) + ": " +
                                        std::string(formula.status().message()));
    }
    constraints.push_back({line.substr(0, line.find('\t')), *std::move(formula)});
  }
  return constraints;
}

// Prints one row, and returns which constraints got a model.
std::vector<bool> Run(const std::vector<Constraint>& constraints, const char* title,
                      const Options& options) {
  const std::clock_t start = std::clock();
  std::vector<bool> solved;
  int refuted = 0;
  size_t evaluations = 0;
  std::string unknown;
  for (const auto& [name, formula] : constraints) {
    const Result result = Solve(formula, options);
    solved.push_back(result.verdict == Verdict::kSatisfiable && formula.Holds(result.model));
    refuted += result.verdict == Verdict::kUnsatisfiable ? 1 : 0;
    evaluations += result.evaluations;
    if (result.verdict == Verdict::kUnknown && options.method == Method::kCombined)
      unknown += " " + name;
  }
  std::printf("%-17s %4zu %6td %6d %12zu %7.2f %s\n", title, static_cast<size_t>(options.seed),
              std::ranges::count(solved, true), refuted, evaluations,
              static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, unknown.c_str());
  return solved;
}

void CompareVariants(const std::vector<Constraint>& constraints) {
  constexpr const char* kTitles[] = {"swarm, optimized", "swarm, plain", "random, optimized",
                                     "random, plain"};
  std::vector<std::vector<bool>> solved;
  solved.reserve(std::size(kTitles));
  for (size_t i = 0; i < std::size(kTitles); ++i) {
    solved.push_back(Run(
        constraints, kTitles[i],
        {.method = i < 2 ? Method::kSwarm : Method::kRandom, .optimized = i % 2 == 0, .seed = 1}));
  }
  std::printf("\nSolved by the row and missed by the column:\n%17s", "");
  for (const char* title : kTitles) std::printf(" %18s", title);
  for (size_t row = 0; row < solved.size(); ++row) {
    std::printf("\n%-17s", kTitles[row]);
    for (const std::vector<bool>& column : solved) {
      int count = 0;
      for (size_t i = 0; i < column.size(); ++i) count += solved[row][i] && !column[i] ? 1 : 0;
      std::printf(" %18d", count);
    }
  }
  std::printf("\n");
}

int Main(const std::vector<std::string>& arguments) {
  const bool default_only = arguments.size() == 2 && arguments[1] == "--default-only";
  if (arguments.size() != 1 && !default_only) {
    std::fputs("usage: numeric_solver_bench CONSTRAINTS.tsv [--default-only]\n", stderr);
    return 2;
  }
  const auto constraints = Read(arguments[0]);
  if (!constraints.ok()) {
    std::fprintf(stderr, "%s\n", std::string(constraints.status().message()).c_str());
    return 2;
  }
  std::printf("%zu constraints\n%-17s seed models  unsat  evaluations   CPU s  unknown\n",
              constraints->size(), "");
  for (uint64_t seed = 1; seed <= kSeeds; ++seed) Run(*constraints, "default", {.seed = seed});
  if (!default_only) CompareVariants(*constraints);
  return 0;
}

}  // namespace
}  // namespace seacoral::numeric

int main(int argc, char** argv) { return seacoral::numeric::Main({argv + 1, argv + argc}); }
