#ifndef SEACORAL_LIB_ENGINE_PASS_SEED_POOL_H_
#define SEACORAL_LIB_ENGINE_PASS_SEED_POOL_H_

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "lib/engine/pass/pass.h"

namespace seacoral {

// What the units of a pass can give one whose search has left labels open: the arguments that its
// callers' tests pass, the texts that any test produces, and the project's constants and samples.
// Thread-safe.
class SeedPool {
 public:
  explicit SeedPool(const Pass& pass) : pass_(pass) {}

  // Returns whether the unit could use seeds: its own function has an open label, or no test.
  bool Add(size_t unit, const Replayer& replayer, const Results& results);

  // For a unit that has been added: the seeds that get further than its own tests do.
  std::vector<std::string> SeedsFor(size_t unit, const Job& job);

 private:
  struct Entry {
    std::vector<pb::Test> tests;
    std::vector<SourceLabel> labels;
    std::set<uint32_t> wanted;  // The open labels of its own function.
    std::set<std::string> texts;
  };
  class Sieve;

  std::vector<const pb::Test*> TestsThatCall(size_t caller, size_t callee) const;
  void TryCalls(size_t unit, const Job& job, Sieve& sieve) const;
  const std::vector<std::string>& Texts();

  const Pass& pass_;
  std::mutex mutex_;  // Entries are only added while nobody asks for seeds.
  std::map<size_t, Entry> entries_;
  std::once_flag texts_once_;
  std::vector<std::string> texts_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_SEED_POOL_H_
