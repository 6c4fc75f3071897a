#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_LEDGER_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_LEDGER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "code/reach.h"
#include "engine/client.h"

namespace seacoral::symex {

// Where each label stands. A label is provable until anything suggests that a run might meet it,
// and nothing makes it so again.
class Ledger {
 public:
  Ledger(Client* client, uint32_t labels);

  const LabelSet& open() const { return open_; }
  // It has kRelatesPointers while such an instruction could still spoil a proof.
  const LabelSet& provable() const { return provable_; }
  // Open, and with no offer on its way.
  const LabelSet& wanted() const { return wanted_; }
  // A path that meets one of these may cover it however the path ends.
  const LabelSet& faults() const { return faults_; }

  // Open, and met by no path that is known to be possible. This too only shrinks.
  LabelSet Unmet() const;

  void Refresh();

  // No proof is possible for these. The first reason given for a label stands.
  void Bar(const LabelSet& labels, const std::string& reason);
  void Bar(uint32_t label, const std::string& reason);
  // A run can meet it. This says more than any earlier reason.
  void NoteMet(uint32_t label, const std::string& reason);

  // Proofs assume that input objects do not overlap, unless the code shows that it expects them to.
  // These labels lie past a second object, and so rest on that.
  void NoteExposed(const LabelSet& labels);
  void NoteOverlap(const std::string& reason);

  void NoteOffered(uint32_t label);
  // Takes it that the offers made so far have been judged. Returns whether any label is wanted
  // anew.
  bool ForgetOffers();
  bool has_offers_out() const { return offered_.intersects(open_); }

  void Prove(uint32_t label);
  // `ahead` has all that any path not yet followed to its end has met or may meet.
  void ProveAllBut(const LabelSet& ahead);

 private:
  void Restrict(const LabelSet& still_provable);

  Client& client_;
  LabelSet open_;
  LabelSet provable_;
  LabelSet wanted_;
  LabelSet faults_;
  LabelSet offered_;
  LabelSet met_;
  LabelSet exposed_;
  std::string overlap_;  // The reason, once objects may overlap.
  std::vector<uint8_t> offers_;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_LEDGER_H_
