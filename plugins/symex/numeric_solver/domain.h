#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_DOMAIN_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_DOMAIN_H_

#include <cstdint>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "numeric_solver/operation.h"

namespace seacoral::numeric {

// The bit strings from `least` to `greatest`, read as unsigned. Floats of one sign are in the order
// of their magnitudes, so the same form serves floats, integers, and code that mixes the two.
struct Span {
  uint64_t least = 0;
  uint64_t greatest = 0;

  bool is_single() const { return least == greatest; }
  bool Meets(Span other) const { return least <= other.greatest && other.least <= greatest; }
  bool operator==(const Span&) const = default;
};

using Spans = absl::InlinedVector<Span, 8>;

// The values that something may have: a few spans, rising and apart.
class Domain {
 public:
  Domain() = default;
  // Holds them all, and more if they are too many to keep apart.
  explicit Domain(Spans spans);
  static Domain Full(unsigned width) { return Domain({{0, Ones(width)}}); }
  static Domain Only(uint64_t value) { return Domain({{value, value}}); }

  const Spans& spans() const { return spans_; }
  bool empty() const { return spans_.empty(); }
  bool Meets(Span span) const;
  bool Contains(uint64_t value) const { return Meets({value, value}); }
  double Count() const;

  Domain Intersection(const Domain& other) const;
  Domain Union(const Domain& other) const;
  // Of a domain with more than one value.
  std::pair<Domain, Domain> Halves() const;

  // Cut so that each span is of one kind: zero, positive or negative for integers; for floats, one
  // sign of zero, finite, infinite or NaN.
  Spans Pieces(unsigned width, bool as_floats) const;

  bool operator==(const Domain&) const = default;

 private:
  Spans spans_;
};

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_DOMAIN_H_
