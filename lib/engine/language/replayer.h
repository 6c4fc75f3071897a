#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_REPLAYER_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_REPLAYER_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// What one run of a candidate did.
struct Trial {
  enum class Ending : uint8_t {
    kClean,
    kRejected,  // Not a legal call: malformed, past a bound that the user set, a false assumption.
    kFailed,    // A runtime error, or a failed oracle.
  };

  Ending ending = Ending::kRejected;
  // Language, canonical inputs, labels met and observations. The rest is left to the caller.
  pb::Test test;
  // For a failure: its kind and place, not graded. None for one that is not to be reported.
  std::optional<pb::Finding> fault;
  std::string detail;         // For a rejection or an unreported failure: why.
  bool is_cut_short = false;  // It looks like a time-out, but has not had all its time.
};

// Whether the user wrote it. Then it has no inputs, and is never changed or dropped.
inline bool IsUsers(const pb::Test& test) { return !test.file().empty(); }

// What the tests that the user wrote do for a unit.
struct OwnTests {
  std::vector<pb::Test> passed;       // With their files, and the labels that they met.
  std::vector<std::string> failures;  // One for each of the others: its file, and why.
  std::vector<std::string> seeds;     // Inputs with which the former call the entry point.
};

// Runs the tests of one unit, in any language. Nothing else may credit a label. An error means that
// the replayer itself cannot go on; whatever a candidate does is an ordinary result. Not
// thread-safe.
class Replayer {
 public:
  // What it leaves in the folder, the other units of the run can use.
  using OwnTestRunner = std::function<absl::StatusOr<OwnTests>(const std::filesystem::path&)>;

  virtual ~Replayer() = default;

  // Empty if the user has no tests.
  const OwnTestRunner& own_test_runner() const { return own_test_runner_; }
  void set_own_test_runner(OwnTestRunner runner) { own_test_runner_ = std::move(runner); }

  // Builds what replay needs. The other calls do so too if it has not been done.
  virtual absl::Status Prepare() = 0;

  // A quick run, in a process that other candidates have used. Never enough to credit a label.
  virtual absl::StatusOr<Trial> Try(const std::string& inputs) = 0;

  // The same, but one that takes long may be cut short.
  virtual absl::StatusOr<Trial> TryBriefly(const std::string& inputs) { return Try(inputs); }

  // A run from the program's initial state. If it is clean, and so is a second one with memory laid
  // out differently, the test also has its outcome and summary, and its labels may be credited.
  virtual absl::StatusOr<Trial> Confirm(const std::string& inputs) = 0;

  // A stored test that ends cleanly, with its outcome as this replayer would have recorded it from
  // the code as it was then. An earlier release may have expected what the language leaves open.
  virtual absl::StatusOr<pb::Test> Restate(const pb::Test& stored) { return stored; }

  // For inputs that fail: the graded finding, with a confirmed test that is as small as could be
  // made by `deadline`. Its kind can differ from Try's, since a wild access shrinks to a near one.
  // The test still meets the labels on the fault's line that need a fault.
  // Nothing if the failure does not reproduce from the initial state.
  virtual absl::StatusOr<std::optional<pb::Finding>> Diagnose(const std::string& inputs,
                                                              absl::Time deadline) = 0;

  // For a precondition: the same finding, with a remedy that also rules out the other ways to it
  // that were diagnosed or that a short search finds by `deadline`.
  virtual absl::StatusOr<pb::Finding> Advise(const pb::Finding& finding, absl::Time /*deadline*/) {
    return finding;
  }

  // Inputs on which the suspect is a defect, if a search from the clean `tests` finds any by
  // `deadline`. A suspect of another unit has no test.
  virtual absl::StatusOr<std::optional<std::string>> Pursue(
      const pb::Finding& /*suspect*/, const std::vector<std::string>& /*tests*/,
      absl::Time /*deadline*/) {
    return std::nullopt;
  }

  // The simplest inputs found by `deadline` that still end cleanly and meet these labels and
  // observations. They have not been confirmed.
  virtual absl::StatusOr<std::string> Shrink(const std::string& inputs,
                                             const std::vector<uint32_t>& labels,
                                             const std::vector<std::string>& observations,
                                             absl::Time deadline) = 0;

  // For a replayer that knows more of the unit than analyzers do: inputs near these that are worth
  // trying, since they fail in a new way, or end cleanly and meet some of the `wanted` labels.
  // For no inputs: plain ones that end cleanly.
  virtual absl::StatusOr<std::vector<std::string>> Vary(const std::string& /*inputs*/,
                                                        const std::vector<uint32_t>& /*wanted*/,
                                                        absl::Time /*deadline*/) {
    return std::vector<std::string>();
  }

  // The inputs of the callee's unit with which these inputs have it called.
  virtual absl::StatusOr<std::vector<std::string>> CallsOf(const pb::Unit& /*callee*/,
                                                           const std::string& /*inputs*/) {
    return std::vector<std::string>();
  }

  // The strings, bytes and output that the test's call produces.
  virtual std::set<std::string> TextsIn(const pb::Test& /*test*/) const { return {}; }

  // These inputs with the text in place of a string, a buffer or the contents of a stream.
  virtual std::vector<std::string> WithText(const std::string& /*inputs*/,
                                            const std::string& /*text*/) const {
    return {};
  }

 private:
  OwnTestRunner own_test_runner_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_REPLAYER_H_
