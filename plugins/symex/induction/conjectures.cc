#include "induction/conjectures.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "solver/operation.h"

namespace seacoral::symex::induction {
namespace {

using Variables = const std::vector<Term>&;

constexpr size_t kMostLeaves = 32;
constexpr size_t kMostComparisons = 16;
constexpr size_t kMostPairedVariables = 6;
constexpr unsigned kMostLowBits = 3;

bool IsCast(Term term) {
  return term->op == Op::kZExt || term->op == Op::kSExt || term->op == Op::kExtract;
}

// A value as it is made of a variable or a constant, casts and choices aside.
struct Leaf {
  Term source = nullptr;
  int64_t added = 0;  // Zero if that is no constant.
};

std::vector<Leaf> LeavesOf(Term value) {
  std::vector<Leaf> leaves;
  std::vector<Leaf> pending = {{value}};
  std::set<Term> seen;
  while (!pending.empty() && leaves.size() < kMostLeaves) {
    const auto [term, added] = pending.back();
    pending.pop_back();
    const bool is_plain = term->op == Op::kVariable || term->is_constant();
    if (!is_plain && !seen.insert(term).second) continue;
    if (term->op == Op::kIte) {
      pending.insert(pending.end(), {{term->operands[1], added}, {term->operands[2], added}});
    } else if (IsCast(term)) {
      pending.push_back({term->operands[0], added});
    } else if (term->op == Op::kAdd && term->operands[1]->is_constant()) {
      pending.push_back({term->operands[0], static_cast<int32_t>(term->operands[1]->signed_least)});
    } else if (term->op == Op::kAdd || term->op == Op::kSub) {
      pending.push_back({term->operands[0]});
      if (term->op == Op::kAdd) pending.push_back({term->operands[1]});
    } else if (is_plain || term->greatest != Ones(term->width)) {
      leaves.push_back({term, added});
    }
  }
  return leaves;
}

// Gathers the conjectures about one cut.
class Gatherer {
 public:
  Gatherer(Formula* formula, const Cut& cut)
      : formula_(*formula), terms_(formula->terms), cut_(cut) {
    if (!cut.is_loop) Add([&](Variables) { return terms_.Bool(false); });
  }

  // How a variable stands to a value that is fixed, or to another variable.
  void AddOrders(size_t index, const Comparison& seen) {
    const auto other = std::ranges::find(cut_.variables, seen.right);
    if (other == cut_.variables.end() && !formula_.IsFixedIn(cut_, seen.right)) return;
    const Op cast = seen.left->op == Op::kZExt ? Op::kZExt : Op::kSExt;
    const auto left = [&](Variables of) {
      return of[index]->width < seen.right->width
                 ? terms_.Convert(cast, of[index], seen.right->width)
                 : terms_.Resize(of[index], seen.right->width);
    };
    const auto right = [&](Variables of) {
      return other != cut_.variables.end() ? of[other - cut_.variables.begin()] : seen.right;
    };
    if (seen.op == Op::kEq)
      Add([&](Variables of) { return terms_.Not(terms_.Eq(left(of), right(of))); });
    for (const Op op : {Op::kSlt, Op::kUlt}) {
      if (seen.op != op && seen.op != Op::kEq) continue;
      Add([&](Variables of) { return terms_.Not(terms_.Binary(op, left(of), right(of))); });
      Add([&](Variables of) { return terms_.Not(terms_.Binary(op, right(of), left(of))); });
      Add([&](Variables of) { return terms_.Binary(op, left(of), right(of)); });
      Add([&](Variables of) { return terms_.Binary(op, right(of), left(of)); });
    }
  }

  // The values that a variable is given bound it, and its steps keep it in one residue class.
  void AddBoundsAndCongruences(size_t index) {
    const Term variable = cut_.variables[index];
    int64_t step = 0;
    for (const Cut::Arrival& arrival : cut_.arrivals) {
      for (const Leaf& leaf : LeavesOf(arrival.values[index])) {
        step = std::gcd(step, leaf.added);
        if (leaf.source->op != Op::kVariable)
          AddRange(index, terms_.Like(variable, leaf.source->greatest));
      }
    }
    AddRange(index, terms_.Like(variable, 0));
    const Term first = cut_.arrivals.front().values[index];
    if (!formula_.IsFixedIn(cut_, first)) return;
    AddRange(index, first);
    const auto keeps = [&](Op op, Bits number) {
      Add(
          [&](Variables of) {
            const Term operand = terms_.Like(first, number);
            return terms_.Eq(terms_.Binary(op, of[index], operand),
                             terms_.Binary(op, first, operand));
          },
          /*is_costly=*/op != Op::kAnd);
    };
    for (unsigned bits = 1; bits <= kMostLowBits && step != 1; ++bits) keeps(Op::kAnd, Ones(bits));
    if (step > 1) IsPowerOfTwo(step) ? keeps(Op::kAnd, step - 1) : keeps(Op::kURem, step);
  }

  // Two variables may keep their order, or their distance.
  void AddPair(size_t a, size_t b) {
    for (const Op op : {Op::kSlt, Op::kUlt}) {
      Add([&](Variables of) { return terms_.Not(terms_.Binary(op, of[a], of[b])); });
      Add([&](Variables of) { return terms_.Not(terms_.Binary(op, of[b], of[a])); });
    }
    const auto distance = [&](Variables of) { return terms_.Sub(of[a], of[b]); };
    const Term first = distance(cut_.arrivals.front().values);
    if (formula_.IsFixedIn(cut_, first))
      Add([&](Variables of) { return terms_.Eq(distance(of), first); });
  }

  std::vector<Conjecture> Take() { return std::move(conjectures_); }

 private:
  void AddRange(size_t index, Term bound) {
    for (const Op op : {Op::kSlt, Op::kUlt}) {
      Add([&](Variables of) { return terms_.Not(terms_.Binary(op, of[index], bound)); });
      Add([&](Variables of) { return terms_.Not(terms_.Binary(op, bound, of[index])); });
    }
  }

  template <typename Statement>
  void Add(const Statement& about, bool is_costly = false) {
    Conjecture conjecture = {.at_cut = about(cut_.variables), .is_costly = is_costly};
    if (conjecture.at_cut->is_true() || !known_.insert(conjecture.at_cut).second) return;
    for (const Cut::Arrival& arrival : cut_.arrivals)
      conjecture.on_arrival.push_back(about(arrival.values));
    if (!cut_.is_loop || !conjecture.on_arrival.front()->is_false())
      conjectures_.push_back(std::move(conjecture));
  }

  Formula& formula_;
  Terms& terms_;
  const Cut& cut_;
  std::set<Term> known_;
  std::vector<Conjecture> conjectures_;
};

}  // namespace

Conjecturer::Conjecturer(Formula* formula) : formula_(*formula) {
  for (const Cut& cut : formula->cuts) {
    for (const Term variable : cut.variables) leaders_[variable] = variable;
  }
  for (const Cut& cut : formula->cuts) {
    for (const Cut::Arrival& arrival : cut.arrivals) {
      for (size_t i = 0; i < cut.variables.size(); ++i) {
        for (const Leaf& leaf : LeavesOf(arrival.values[i])) {
          if (leaders_.contains(leaf.source))
            leaders_[Leader(leaf.source)] = Leader(cut.variables[i]);
        }
      }
    }
  }
  const auto note = [&](const Comparison& seen) {
    for (const Leaf& leaf : LeavesOf(seen.left)) {
      if (!leaders_.contains(leaf.source)) continue;
      std::vector<Comparison>& known = comparisons_[Leader(leaf.source)];
      if (known.size() < kMostComparisons &&
          std::ranges::none_of(known, [&](const Comparison& one) {
            return one.op == seen.op && one.right == seen.right;
          })) {
        known.push_back(seen);
      }
    }
  };
  for (const Comparison& seen : formula->comparisons) {
    note(seen);
    note({seen.op, seen.right, seen.left});
  }
}

Term Conjecturer::Leader(Term variable) {
  while (leaders_.at(variable) != variable) variable = leaders_.at(variable);
  return variable;
}

std::vector<Conjecture> Conjecturer::About(const Cut& cut) {
  Gatherer gatherer(&formula_, cut);
  std::vector<size_t> compared;
  for (size_t i = 0; i < cut.variables.size(); ++i) {
    const std::vector<Comparison>& comparisons = comparisons_[Leader(cut.variables[i])];
    for (const Comparison& seen : comparisons) gatherer.AddOrders(i, seen);
    gatherer.AddBoundsAndCongruences(i);
    if (!comparisons.empty() && compared.size() < kMostPairedVariables) compared.push_back(i);
  }
  for (const size_t a : compared) {
    for (const size_t b : compared) {
      if (a < b && cut.variables[a]->width == cut.variables[b]->width) gatherer.AddPair(a, b);
    }
  }
  return gatherer.Take();
}

}  // namespace seacoral::symex::induction
