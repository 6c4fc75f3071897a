#include "lib/c/program/criteria/formula.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace seacoral {
namespace {

// The operand that leaves the value of && or || to the other one.
bool Neutral(const Formula& binary) { return binary.kind == Formula::Kind::kAnd; }

std::optional<Route> FindRoute(const Formula& formula, size_t condition, bool value) {
  if (formula.kind == Formula::Kind::kCondition && formula.condition == condition) {
    return Route{.outcome = value};
  }
  for (const Formula& operand : formula.operands) {
    std::optional<Route> route = FindRoute(operand, condition, value);
    if (!route) continue;
    if (formula.kind == Formula::Kind::kNot) {
      route->outcome = !route->outcome;
    } else if (&operand == &formula.operands.back()) {
      route->before.push_back({&formula.operands.front(), Neutral(formula)});
    } else {
      Claims& right = route->outcome == Neutral(formula) ? route->after : route->skipped;
      right.push_back({&formula.operands.back(), Neutral(formula)});
    }
    return route;
  }
  return std::nullopt;
}

// The claim in terms of its operands: it holds when all of one of these do. Not for a condition.
std::vector<Claims> Alternatives(const Claim& claim, Operands operands) {
  const Formula& formula = *claim.part;
  if (formula.operands.empty()) {
    return std::vector<Claims>((formula.kind == Formula::Kind::kTrue) == claim.value ? 1 : 0);
  }
  const Formula* left = &formula.operands.front();
  const Formula* right = &formula.operands.back();
  if (formula.kind == Formula::Kind::kNot) return {{{left, !claim.value}}};
  const bool neutral = Neutral(formula);
  const Claims by_right = {{left, neutral}, {right, claim.value}};
  if (claim.value == neutral) return {by_right};
  if (operands == Operands::kShortCircuit) return {{{left, !neutral}}, by_right};
  return {{{left, !neutral}, {right, neutral}}, {{left, !neutral}, {right, !neutral}}, by_right};
}

// The ways for a formula to be false and to be true, in one pass.
struct Counts {
  double of(bool value) const { return value ? when_true : when_false; }

  double when_false = 0;
  double when_true = 0;
};

Counts Count(const Formula& formula, Operands operands) {
  if (formula.kind == Formula::Kind::kCondition) return {1, 1};
  std::vector<Counts> parts;
  parts.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands) parts.push_back(Count(operand, operands));
  const auto count = [&](bool value) {
    double sum = 0;
    for (const Claims& claims : Alternatives({&formula, value}, operands)) {
      double product = 1;
      for (const Claim& claim : claims) {
        product *= parts[claim.part - formula.operands.data()].of(claim.value);
      }
      sum += product;
    }
    return sum;
  };
  return {count(false), count(true)};
}

void Fill(const Formula& formula, char letter, Values& values) {
  if (formula.kind == Formula::Kind::kCondition) values[formula.condition] = letter;
  for (const Formula& operand : formula.operands) Fill(operand, letter, values);
}

bool Evaluate(const Formula& formula, Values& values) {
  if (formula.kind == Formula::Kind::kCondition) return values[formula.condition] == Letter(true);
  if (formula.operands.empty()) return formula.kind == Formula::Kind::kTrue;
  const bool left = Evaluate(formula.operands.front(), values);
  if (formula.kind == Formula::Kind::kNot) return !left;
  if (left == Neutral(formula)) return Evaluate(formula.operands.back(), values);
  Fill(formula.operands.back(), kSkipped, values);
  return left;
}

}  // namespace

Route RouteOf(const Formula& formula, size_t condition, bool value) {
  return FindRoute(formula, condition, value).value_or(Route());
}

Claims Activation(const Formula& formula, size_t condition) {
  const Route route = RouteOf(formula, condition, true);
  return Joined(Joined(route.before, route.after), route.skipped);
}

Claims Joined(Claims first, const Claims& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool IsLone(const Formula& formula) {
  return formula.kind == Formula::Kind::kNot ? IsLone(formula.operands.front())
                                             : formula.kind == Formula::Kind::kCondition;
}

std::vector<Values> Ways(const Claims& claims, Operands operands, const Values& base) {
  // Otherwise a constant at the end could waste any amount of work on the claims before it.
  if (CountWays(claims, operands) == 0) return {};
  std::vector<Values> ways = {base};
  for (const Claim& claim : claims) {
    if (claim.part->kind == Formula::Kind::kCondition) {
      for (Values& way : ways) way[claim.part->condition] = Letter(claim.value);
      continue;
    }
    std::vector<Values> longer;
    for (const Claims& alternative : Alternatives(claim, operands)) {
      for (const Values& way : ways) {
        std::ranges::move(Ways(alternative, operands, way), std::back_inserter(longer));
      }
    }
    ways = std::move(longer);
  }
  return ways;
}

double CountWays(const Claims& claims, Operands operands) {
  double product = 1;
  for (const Claim& claim : claims) product *= Count(*claim.part, operands).of(claim.value);
  return product;
}

void WriteCommon(const Claims& claims, Values& values) {
  for (const Claim& claim : claims) {
    if (claim.part->kind == Formula::Kind::kCondition) {
      values[claim.part->condition] = Letter(claim.value);
      continue;
    }
    const std::vector<Claims> alternatives = Alternatives(claim, Operands::kShortCircuit);
    if (alternatives.size() == 1) {
      WriteCommon(alternatives.front(), values);
    } else {
      Fill(*claim.part, kAnyValue, values);
    }
  }
}

Values AsEvaluated(const Formula& formula, Values values) {
  Evaluate(formula, values);
  return values;
}

}  // namespace seacoral
