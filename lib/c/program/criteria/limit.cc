// LIMIT: each integer ordering in a decision true, and at its edge.

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/criteria/operands.h"

namespace seacoral {
namespace {

std::vector<std::string> AtEdge(const Operation& order, Labeller& labeller) {
  const Scalar& type = order.left.type;
  const std::string& relation = order.symbol;
  if (!order.is_comparison || relation == "==" || relation == "!=" || !type.is_integer()) return {};
  const bool is_strict = relation.size() == 1;
  const char* step = relation == "<" ? " - 1" : " + 1";
  const uint32_t site = labeller.AddSite(
      order.span.first, order.place,
      absl::StrCat(order.left.text, " == ", order.right.text, is_strict ? step : ""));
  if (!is_strict) return {When(site, Compare(site, type, Left(order), "==", Right(order)))};
  return {When(site, absl::Substitute("$0 & (($1)$2 == ($1)$3$4)",
                                      Compare(site, type, Left(order), relation, Right(order)),
                                      type.unsigned_name, Left(order), Right(order), step))};
}

}  // namespace

absl::Status LabelEdges(const Body& body, Labeller& labeller) {
  LabelOperands(body, AtEdge, labeller);
  return absl::OkStatus();
}

}  // namespace seacoral
