#include "numeric_solver/narrower.h"

#include <algorithm>
#include <utility>

namespace seacoral::numeric {
namespace {

constexpr int kRounds = 4;
constexpr uint64_t kInferenceWork = 400'000;
constexpr int kExactCuts = 64;
constexpr int kRoughCuts = 6;
constexpr NodeId kNodesPerPoll = 256;
constexpr size_t kMostDomainsKept = 1 << 18;

// Goes up the formula with what operands allow, and down with what results need. The way down uses
// no inverse functions: it cuts off those ends of an operand whose image is of no use.
class Narrower {
 public:
  Narrower(const Formula& formula, Trust trust, uint64_t work, int cuts,
           const std::function<bool()>& should_stop)
      : formula_(formula),
        trust_(trust),
        most_work_(work),
        cuts_(cuts),
        should_stop_(should_stop),
        is_tight_(formula.size()) {}

  bool IsSpent() {
    if (should_stop_ && should_stop_()) work_ = most_work_;
    return work_ >= most_work_;
  }

  // These return false if the box turns out to hold no model.

  bool Up(Box& box) {
    for (NodeId id = 0; id < formula_.size(); ++id) {
      if (formula_[id].is_leaf()) continue;
      if (id % kNodesPerPoll == 0 && IsSpent()) break;
      const Domain image = ImageOf(formula_[id], box);
      box[id] = box[id].Intersection(image);
      is_tight_[id] = box[id] != image;
      if (box[id].empty()) return false;
    }
    return true;
  }

  bool Down(Box& box) {
    for (NodeId id = formula_.size(); id-- > 0;) {
      const Node& node = formula_[id];
      if (node.is_leaf() || !is_tight_[id]) continue;
      if (IsSpent()) break;
      if (!(node.op == Op::kIte ? DownChoice(node, box[id], box)
                                : DownOperands(node, box[id], box)))
        return false;
    }
    return true;
  }

  bool TakeChanged() { return std::exchange(changed_, false); }

 private:
  Spans PiecesOf(const Node& node, int side, const Box& box) const {
    const NodeId operand = node.operands[side];
    return box[operand].Pieces(formula_[operand].width, TakesFloats(node.op));
  }

  // With `own` for one operand, and each of `others` for the other one.
  void AddImages(const Node& node, int side, Span own, const Spans& others, Spans* image) {
    ++work_;
    if (node.operands[0] == node.operands[1]) return AddImage(node, own, own, trust_, image);
    work_ += others.size();
    for (const Span other : others)
      AddImage(node, side == 0 ? own : other, side == 0 ? other : own, trust_, image);
  }

  Domain ImageOf(const Node& node, const Box& box) {
    const auto [a, b, c] = node.operands;
    work_ += 4;
    if (node.op == Op::kIte) {
      if (!box[a].Contains(0)) return box[b];
      return box[a].Contains(1) ? box[b].Union(box[c]) : box[c];
    }
    const Spans others = PiecesOf(node, 1, box);
    Spans image;
    for (const Span own : PiecesOf(node, 0, box)) AddImages(node, 0, own, others, &image);
    return Domain(std::move(image));
  }

  bool Restrict(NodeId id, const Domain& allowed, Box& box) {
    Domain narrower = box[id].Intersection(allowed);
    if (narrower != box[id]) changed_ = is_tight_[id] = true;
    box[id] = std::move(narrower);
    return !box[id].empty();
  }

  bool DownChoice(const Node& node, const Domain& needed, Box& box) {
    const auto [condition, then, otherwise] = node.operands;
    for (const NodeId arm : {then, otherwise}) {
      if (box[arm].Intersection(needed).empty() &&
          !Restrict(condition, Domain::Only(arm == then ? 0 : 1), box)) {
        return false;
      }
    }
    return box[condition].Count() > 1 ||
           Restrict(box[condition].Contains(1) ? then : otherwise, needed, box);
  }

  bool DownOperands(const Node& node, const Domain& needed, Box& box) {
    for (int side = 0; side < (node.operands[0] == node.operands[1] ? 1 : 2); ++side) {
      if (formula_[node.operands[side]].op == Op::kConstant) continue;
      const Spans others = PiecesOf(node, 1 - side, box);
      const auto may_serve = [&](Span own) {
        image_.resize(0);
        AddImages(node, side, own, others, &image_);
        return std::ranges::any_of(image_, [&](Span result) { return needed.Meets(result); });
      };
      Spans kept;
      for (const Span piece : PiecesOf(node, side, box)) {
        if (may_serve(piece)) kept.push_back(Trimmed(piece, may_serve));
      }
      if (!Restrict(node.operands[side], Domain(std::move(kept)), box)) return false;
    }
    return true;
  }

  // Bisects for each end in turn.
  template <typename MayServe>
  Span Trimmed(Span span, const MayServe& may_serve) const {
    uint64_t limit = span.is_single() || may_serve({span.least, span.least}) ? 0 : span.greatest;
    for (int cut = 0; cut < cuts_ && span.least < limit; ++cut) {
      const uint64_t middle = span.least + (limit - span.least) / 2;
      may_serve({span.least, middle}) ? limit = middle : span.least = middle + 1;
    }
    if (span.is_single() || may_serve({span.greatest, span.greatest})) return span;
    limit = span.least;
    for (int cut = 0; cut < cuts_ && limit < span.greatest; ++cut) {
      const uint64_t middle = span.greatest - (span.greatest - limit) / 2;
      may_serve({middle, span.greatest}) ? limit = middle : span.greatest = middle - 1;
    }
    return span;
  }

  const Formula& formula_;
  const Trust trust_;
  const uint64_t most_work_;
  const int cuts_;
  const std::function<bool()>& should_stop_;
  std::vector<bool> is_tight_;  // The node may have fewer values than its operands allow.
  Spans image_;
  uint64_t work_ = 0;
  bool changed_ = false;
};

}  // namespace

std::optional<Box> InferDomains(const Formula& formula, Trust trust,
                                const std::function<bool()>& should_stop) {
  Box box;
  box.reserve(formula.size());
  for (NodeId id = 0; id < formula.size(); ++id) {
    const Node& node = formula[id];
    box.push_back(node.op == Op::kConstant ? Domain::Only(node.value) : Domain::Full(node.width));
  }
  for (const NodeId clause : formula.clauses()) {
    if (!box[clause].Contains(1)) return std::nullopt;
    box[clause] = Domain::Only(1);
  }
  Narrower narrower(formula, trust, kInferenceWork, kExactCuts, should_stop);
  if (!narrower.Up(box)) return std::nullopt;
  for (int round = 0; round < kRounds; ++round) {
    if (!narrower.Down(box)) return std::nullopt;
    if (!narrower.TakeChanged()) break;
    if (!narrower.Up(box)) return std::nullopt;
  }
  return box;
}

bool Refute(const Formula& formula, Trust trust, Box box, uint64_t work,
            const std::function<bool()>& should_stop) {
  if (formula.variables().empty()) return false;
  Narrower narrower(formula, trust, work, kRoughCuts, should_stop);
  std::vector<Box> pending;
  pending.push_back(std::move(box));
  while (!pending.empty()) {
    if (narrower.IsSpent() || pending.size() * formula.size() > kMostDomainsKept) return false;
    Box& next = pending.back();
    if (!narrower.Up(next) || !narrower.Down(next)) {
      pending.pop_back();
      continue;
    }
    // By the share of its values that is left, so that a narrow variable gets its turn.
    const NodeId widest = std::ranges::max_element(formula.variables(), {}, [&](const Variable& v) {
                            const double count = next[v.node].Count();
                            return std::ldexp(count - 1, -formula[v.node].width);
                          })->node;
    if (next[widest].Count() == 1) {
      if (narrower.Up(next)) return false;
      pending.pop_back();
      continue;
    }
    Box other = next;
    std::tie(next[widest], other[widest]) = next[widest].Halves();
    pending.push_back(std::move(other));
  }
  return true;
}

}  // namespace seacoral::numeric
