#ifndef SEACORAL_TESTS_SYMEX_RIG_H_
#define SEACORAL_TESTS_SYMEX_RIG_H_

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "engine/client.h"
#include "engine/explorer.h"
#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/replayer.h"
#include "seacoral/model/value.h"

namespace seacoral::symex {

// One unit, for the engine and for replay at once, in this process. It stands in for the campaign.
class Rig : public Client {
 public:
  // `settings` names the files and the entry point. Builds go under `folder`.
  static absl::StatusOr<std::unique_ptr<Rig>> Make(Settings settings,
                                                   const std::filesystem::path& folder);

  const CUnit& unit() const { return unit_; }
  const Code& code() const { return code_; }
  Replayer& replayer() { return *replayer_; }
  uint32_t labels() const { return unit_.description.labels_size(); }

  // Forgets what earlier searches found.
  std::unique_ptr<Explorer> NewExplorer(const Explorer::Options& options);

  // The label with this predicate; 0 if there is none.
  uint32_t LabelOf(const std::string& predicate) const;

  bool ShouldStop() override { return false; }
  bool IsOpen(uint32_t label) override {
    return !covered.contains(label) && !proved.contains(label);
  }
  bool WaitNews(absl::Duration /*patience*/) override { return std::exchange(has_news_, false); }
  std::optional<TestInputs> NextSeed() override;
  bool ExpectsSeeds() override { return false; }
  std::optional<uint64_t> NextSettledTag() override { return std::nullopt; }
  void Offer(const TestInputs& test, uint64_t tag) override;
  void Prove(uint32_t label) override { proved.insert(label); }
  void Explain(uint32_t label, const std::string& reason) override { reasons[label] = reason; }

  std::deque<TestInputs> seeds;
  std::set<uint32_t> covered;
  std::set<uint32_t> proved;
  std::map<uint32_t, std::string> reasons;
  std::set<std::string> faults;  // Their kinds.
  int mistaken_offers = 0;       // Meant to cover and did not end cleanly, or the other way round.

 private:
  CUnit unit_;
  Code code_;
  std::unique_ptr<Replayer> replayer_;
  bool has_news_ = false;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_TESTS_SYMEX_RIG_H_
