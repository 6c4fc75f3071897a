#include "numeric_solver/domain.h"

#include <algorithm>
#include <cstddef>

namespace seacoral::numeric {
namespace {

constexpr size_t kMostSpans = 8;

}  // namespace

Domain::Domain(Spans spans) {
  std::ranges::sort(spans, {}, &Span::least);
  for (const Span span : spans) {
    if (spans_.empty() || (span.least > 0 && span.least - 1 > spans_.back().greatest)) {
      spans_.push_back(span);
    } else {
      spans_.back().greatest = std::max(spans_.back().greatest, span.greatest);
    }
  }
  const auto gap_before = [&](size_t i) { return spans_[i].least - spans_[i - 1].greatest; };
  while (spans_.size() > kMostSpans) {
    size_t nearest = 1;
    for (size_t i = 2; i < spans_.size(); ++i) {
      if (gap_before(i) < gap_before(nearest)) nearest = i;
    }
    spans_[nearest - 1].greatest = spans_[nearest].greatest;
    spans_.erase(spans_.begin() + nearest);
  }
}

bool Domain::Meets(Span span) const {
  return std::ranges::any_of(spans_, [&](Span own) { return own.Meets(span); });
}

double Domain::Count() const {
  double count = 0;
  for (const Span span : spans_) count += static_cast<double>(span.greatest - span.least) + 1;
  return count;
}

Domain Domain::Intersection(const Domain& other) const {
  Spans common;
  for (const Span a : spans_) {
    for (const Span b : other.spans_) {
      if (a.Meets(b))
        common.push_back({std::max(a.least, b.least), std::min(a.greatest, b.greatest)});
    }
  }
  return Domain(std::move(common));
}

Domain Domain::Union(const Domain& other) const {
  Spans both = spans_;
  both.insert(both.end(), other.spans_.begin(), other.spans_.end());
  return Domain(std::move(both));
}

std::pair<Domain, Domain> Domain::Halves() const {
  if (spans_.size() > 1) {
    const Span* middle = spans_.begin() + spans_.size() / 2;
    return {Domain(Spans(spans_.begin(), middle)), Domain(Spans(middle, spans_.end()))};
  }
  // Where a leading bit changes, so that code that tests bits is settled early.
  const auto [least, greatest] = spans_[0];
  const uint64_t cut = greatest & ~Ones(std::bit_width(least ^ greatest) - 1);
  return {Domain({{least, cut - 1}}), Domain({{cut, greatest}})};
}

Spans Domain::Pieces(unsigned width, bool as_floats) const {
  const uint64_t sign = SignBit(width);
  const uint64_t infinity = Infinity(width);
  const uint64_t integer_cuts[] = {1, sign};
  const uint64_t float_cuts[] = {1,        infinity,        infinity + 1,       sign,
                                 sign + 1, sign + infinity, sign + infinity + 1};
  Spans pieces;
  const auto cut_at = [&](const auto& cuts) {
    for (Span rest : spans_) {
      for (const uint64_t cut : cuts) {
        if (rest.least < cut && cut <= rest.greatest)
          pieces.push_back({std::exchange(rest.least, cut), cut - 1});
      }
      pieces.push_back(rest);
    }
  };
  as_floats ? cut_at(float_cuts) : cut_at(integer_cuts);
  return pieces;
}

}  // namespace seacoral::numeric
