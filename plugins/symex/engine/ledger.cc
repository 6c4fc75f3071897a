#include "engine/ledger.h"

namespace seacoral::symex {
namespace {

constexpr int kMostOffers = 6;

template <typename Function>
void ForEach(const LabelSet& labels, Function function) {
  for (size_t label = labels.find_first(); label != LabelSet::npos;
       label = labels.find_next(label)) {
    function(static_cast<uint32_t>(label));
  }
}

}  // namespace

Ledger::Ledger(Client* client, uint32_t labels)
    : client_(*client),
      open_(labels + 1),
      faults_(labels + 1),
      offered_(labels + 1),
      met_(labels + 1),
      exposed_(labels + 1),
      offers_(labels + 1) {
  open_.set().reset(0);
  ForEach(open_, [&](uint32_t label) { faults_[label] = client_.NeedsFault(label); });
  provable_ = wanted_ = open_;
  Refresh();
}

LabelSet Ledger::Unmet() const {
  LabelSet unmet = open_ - met_;
  ForEach(open_, [&](uint32_t label) { unmet[label] &= offers_[label] == 0; });
  return unmet;
}

void Ledger::Refresh() {
  ForEach(LabelSet(open_), [&](uint32_t label) { open_[label] = client_.IsOpen(label); });
  Restrict(open_);
  wanted_ &= open_;
}

void Ledger::Restrict(const LabelSet& still_provable) {
  (provable_ &= still_provable).reset(kRelatesPointers);
  provable_[kRelatesPointers] = provable_.any() && overlap_.empty();
}

void Ledger::NoteExposed(const LabelSet& labels) {
  (exposed_ |= labels).reset(kRelatesPointers);
  if (!overlap_.empty()) Bar(exposed_, overlap_);
}

void Ledger::NoteOverlap(const std::string& reason) {
  if (overlap_.empty()) overlap_ = reason;
  Restrict(open_);
  Bar(exposed_, overlap_);
}

void Ledger::Bar(uint32_t label, const std::string& reason) {
  if (!provable_[label]) return;
  if (label == kRelatesPointers) return NoteOverlap(reason);
  provable_.reset(label);
  Restrict(open_);
  client_.Explain(label, reason);
}

void Ledger::Bar(const LabelSet& labels, const std::string& reason) {
  if (labels.intersects(provable_))
    ForEach(labels & provable_, [&](uint32_t label) { Bar(label, reason); });
}

void Ledger::NoteMet(uint32_t label, const std::string& reason) {
  provable_.reset(label);
  Restrict(open_);
  if (!met_.test_set(label)) client_.Explain(label, reason);
}

void Ledger::NoteOffered(uint32_t label) {
  Bar(label, "the tests that symex made for it do not cover it in a native run");
  wanted_.reset(label);
  offered_.set(label);
  ++offers_[label];
}

bool Ledger::ForgetOffers() {
  const size_t before = wanted_.count();
  ForEach(offered_ & open_, [&](uint32_t label) { wanted_[label] = offers_[label] < kMostOffers; });
  offered_.reset();
  return wanted_.count() > before;
}

void Ledger::Prove(uint32_t label) {
  client_.Prove(label);
  open_.reset(label);
  Restrict(open_);
  wanted_.reset(label);
}

void Ledger::ProveAllBut(const LabelSet& ahead) {
  LabelSet dead = (provable_ - ahead).reset(kRelatesPointers);
  if (ahead[kRelatesPointers]) dead -= exposed_;
  ForEach(dead, [&](uint32_t label) { Prove(label); });
}

}  // namespace seacoral::symex
