#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_LEDGER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_LEDGER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/engine/campaign/demands.h"
#include "lib/engine/campaign/pairs.h"
#include "lib/engine/language/replayer.h"
#include "lib/engine/store/record.pb.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/verdict.h"

namespace seacoral {

// Stands for the analyzer of a test that a person or a program has put in the test data.
inline constexpr char kAuthor[] = "its author";

// Whether it is a time-out or a stack overflow, which can strike on any line of a function.
bool RunsOut(const pb::Finding& finding);

// What makes two faults one finding: kind and line, or for exhausted resources kind and function.
std::string FindingKey(const pb::Finding& finding);

// Such as "division-by-zero at a.c:3".
std::string FindingTitle(const pb::Finding& finding);

// Everything known of one unit. Verdicts are worked out from the facts and never recorded, so the
// order in which tests, failures and proofs arrive cannot matter.
class Ledger {
 public:
  struct Entry {
    pb::Test test;  // Its id is its position, from 1.
    bool shrunk = false;
    bool is_pinned = false;
  };

  // The unit must outlive this. A test with pinned inputs is kept as it is, whatever it covers.
  // The proofs of the `refuted` analyzers are kept, and do not count.
  explicit Ledger(const pb::Unit& unit, std::set<std::string> pinned = {},
                  std::set<std::string> refuted = {});

  // Labels that the unit lacks are ignored.
  void Apply(const pb::Record& record);
  void ReplaceTests(std::vector<Entry> tests);

  // Inputs for analyzers to start from. Unlike dropped tests, they are not stored.
  void set_seeds(std::vector<std::string> seeds) { seeds_ = std::move(seeds); }
  const std::vector<std::string>& seeds() const { return seeds_; }

  // Analyzers are to leave the label alone. If it stays unknown, this is why.
  void SetAside(uint32_t label, const std::string& reason);

  // The records from which Apply rebuilds this ledger, without those that later ones replaced.
  std::vector<pb::Record> Records() const;

  const pb::Unit& unit() const { return unit_; }
  uint32_t label_count() const { return unit_.labels_size(); }
  uint32_t shown_count() const { return shown_count_; }  // The labels after these are goals.
  bool HasLabel(uint32_t label) const { return label > 0 && label <= label_count(); }
  uint64_t revision() const { return revision_; }  // Grows with every change.

  const std::vector<Entry>& tests() const { return tests_; }
  const std::vector<pb::Test>& dropped_tests() const { return dropped_tests_; }
  const std::vector<pb::Record::Advance>& timeline() const { return timeline_; }
  bool IsPinned(const std::string& inputs) const { return pinned_.contains(inputs); }
  // Whether a clean run that meets the label would be the first.
  bool LacksTest(uint32_t label) const {
    return HasLabel(label) && !NeedsFault(label) && !facts_[label].is_reached;
  }
  // Whether it has a label or an observation that no generated test has, is a pinned test that the
  // ledger lacks, or is the only sign that a call can end cleanly.
  bool IsNew(const pb::Test& test) const;
  // The test as users see it: with no goals, and with the objectives whose pair it is part of.
  pb::Test Shown(pb::Test test) const;
  // What the tests must keep of their goals for no verdict to change.
  Demands SuiteDemands() const;

  const std::map<std::string, pb::Finding>& findings() const { return findings_; }  // By key.
  const pb::Finding* FindingAt(const std::string& key) const;
  // Worst first, without the incidental ones that explain no unknown label.
  std::vector<pb::Finding> ReportedFindings() const;
  // The tests that come after tests(), with their ids and the labels that they cover: that of each
  // reported finding, and then others of the same findings, for the labels that those leave.
  std::vector<pb::Finding> FailingTests() const;
  // Of the labels that a run met before this fault, those that it would be the first to cover.
  std::vector<uint32_t> NewlyFaulted(const pb::Test& test, const pb::Finding& fault) const;
  // Whether a failing run, which shows this finding if any, says more of the label than is known.
  bool FailureIsNews(uint32_t label, const pb::Finding* finding) const;

  const std::vector<pb::Record::MutantProof>& mutant_proofs() const { return mutant_proofs_; }
  const pb::Record::Noticed& noticed() const { return noticed_; }

  bool HasFailure(uint32_t label) const { return facts_[label].failure.has_value(); }
  bool HasProof(uint32_t label, const std::string& analyzer) const;
  std::vector<Contradiction> Contradictions() const;
  // Whether every label is decided though no run has ended cleanly. Its proofs may then hold only
  // because no call does.
  bool HasNoCleanCall() const { return tests_.empty() && CountOpen() == 0; }

  Verdict::Kind KindOf(uint32_t label) const;
  // Whether analyzers should work on it: never on an objective, and on a goal while that may help.
  bool IsOpen(uint32_t label) const { return Derive().is_open[label]; }
  uint32_t CountOpen() const;
  uint32_t Count(Verdict::Kind kind) const;  // Goals aside.
  Verdict VerdictOf(uint32_t label) const;

 private:
  struct Facts {
    bool is_covered() const { return !witnesses.empty() || has_faulted; }
    bool is_refuted() const { return !proofs.empty() && (is_reached || has_faulted); }

    std::vector<uint32_t> witnesses;
    // A generated test meets the label. The user's own tests do not count here: they may call any
    // function in any state, so they refute no proof.
    bool is_reached = false;
    bool has_faulted = false;  // The label needs a fault, and a failing run met it.
    std::vector<pb::Proof> proofs;
    std::optional<pb::Record::Failure> failure;  // With no labels.
    std::string reason;
    bool is_set_aside = false;
  };

  // What follows from the facts of several labels.
  struct Derived {
    uint64_t revision = 0;
    std::map<uint32_t, Standing> standings;  // By objective.
    std::vector<bool> is_open;               // By label.
    // By label. WitnessesOf fills it when it is first needed.
    mutable std::map<uint32_t, std::vector<uint32_t>> failing_witnesses;
  };

  const pb::Label& LabelAt(uint32_t id) const { return unit_.labels(static_cast<int>(id) - 1); }
  const Derived& Derive() const;
  const Standing* StandingOf(uint32_t label) const;  // Null unless it is an objective.
  Verdict::Kind KindByFacts(uint32_t label) const;
  const Facts& FactsThatExplain(uint32_t label) const;
  void CiteProofs(const std::vector<uint32_t>& labels, Verdict& verdict) const;
  std::vector<Evaluation> PairOf(const Standing& standing) const;

  bool NeedsFault(uint32_t label) const { return HasLabel(label) && LabelAt(label).needs_fault(); }
  bool IsFaultOf(uint32_t label, const pb::Finding& fault) const;
  std::vector<uint32_t> WitnessesOf(uint32_t label) const;

  void AddTest(Entry entry);
  void AddFailingRun(const pb::Finding& failing_run);
  void AddProof(const pb::Proof& proof);
  void CheckProofs(uint32_t label);
  void AddFailure(const pb::Record::Failure& failure);
  const pb::Proof* StandingProof(const Facts& facts) const;
  std::string WhyUnknown(uint32_t label) const;
  void RecordLabels(std::vector<pb::Record>& records) const;

  const pb::Unit& unit_;
  std::set<std::string> pinned_;
  std::vector<pb::Record::Advance> timeline_;
  uint32_t shown_count_ = 0;
  std::set<uint32_t> stepping_stones_;  // Goals in no pairing, which only guide the search.
  std::vector<Facts> facts_;            // By label.
  std::vector<Entry> tests_;
  std::vector<pb::Test> dropped_tests_;
  std::vector<std::string> seeds_;
  std::set<std::string> observations_;
  std::map<std::string, pb::Finding> findings_;
  std::vector<pb::Finding> failing_runs_;
  std::vector<pb::Record::MutantProof> mutant_proofs_;
  pb::Record::Noticed noticed_;
  std::set<std::string> refuted_;  // Analyzers that a test of any unit has refuted.
  std::map<std::string, std::string> refutations_;  // Versions of those that this unit refuted.
  uint64_t revision_ = 0;
  mutable std::optional<Derived> derived_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_LEDGER_H_
