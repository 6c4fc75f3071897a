// RTE: each operation that can fault is about to.

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/criteria/labeller.h"
#include "lib/c/program/criteria/probes.h"

namespace seacoral {
namespace {

using Form = Operation::Form;

uint32_t AddFault(uint32_t position, const Place& place, std::string predicate,
                  Labeller& labeller) {
  const uint32_t site = labeller.AddSite(position, place, std::move(predicate));
  labeller.SiteAt(site).needs_fault = true;
  return site;
}

void LabelArithmetic(const Operation& operation, Labeller& labeller) {
  if (operation.is_comparison || !operation.type.is_integer()) return;
  std::string faults = WouldFault(operation, operation.symbol);
  if (faults.empty()) return;
  const uint32_t site =
      AddFault(operation.token, operation.place, operation.text + " faults", labeller);
  if (operation.symbol == "/" || operation.symbol == "%") {
    faults += " | " + Compare(site, operation.type, Right(operation), "==", "0");
  }
  labeller.probes().Before(operation, When(site, faults));
}

void LabelSubscript(const Subscript& subscript, Labeller& labeller) {
  const Operation& index = subscript.index;
  const uint32_t site =
      AddFault(index.span.first, subscript.place, subscript.text + " is out of bounds", labeller);
  const Scalar type = {.hook_kind = "ulong"};
  labeller.probes().Before(index, When(site, Compare(site, type, "(unsigned long)" + Left(index),
                                                     ">=", subscript.limit)));
}

std::string AccessFaults(const Dereference& access) {
  const Operation& step = access.pointer;
  std::string base = Left(step);
  std::string index = "0";
  std::string wraps;
  if (step.form != Form::kValue && !step.is_postfix) {
    index = Right(step);
    const Scalar& type = step.left.type.is_integer() ? step.left.type : step.right.type;
    if (step.left.type.is_integer()) std::swap(base, index);
    // So large an index would pass for a negative one.
    if (type.kind == Scalar::Kind::kUnsigned && type.bits >= 64) {
      wraps = absl::Substitute(" | ((long)$0 < 0)", index);
    }
    index = absl::StrCat(step.symbol == "-" ? "(long)-(unsigned long)" : "(long)", index);
  }
  const std::string element = "sizeof *" + base;
  return absl::Substitute("SC_MAY_FAULT($0, $1, $2, $3, $4, $5, $6)$7", base, index,
                          index == "0" ? "0" : element, access.offset,
                          access.size ? absl::StrCat(*access.size) : element, access.alignment,
                          access.writes ? 1 : 0, wraps);
}

void LabelAccess(const Dereference& access, Labeller& labeller) {
  const uint32_t site =
      AddFault(access.token, access.place,
               access.text + (access.is_call ? " is called and NULL" : " faults"), labeller);
  labeller.probes().Before(access.pointer, When(site, access.is_call ? "!" + Left(access.pointer)
                                                                     : AccessFaults(access)));
}

void LabelAssertion(const Assertion& assertion, Labeller& labeller) {
  const uint32_t site = AddFault(assertion.call.first, assertion.place,
                                 absl::StrCat("assert(", assertion.text, ") fails"), labeller);
  if (assertion.condition) {
    labeller.probes().Before(*assertion.condition, When(site, "!" + Left(*assertion.condition)));
  } else {
    labeller.Surround(assertion.call, absl::StrCat("(", Hit(site), ","), ")");
  }
}

}  // namespace

absl::Status LabelFaults(const Body& body, Labeller& labeller) {
  const Details& details = body.details;
  for (const Operation& operation : details.operations) LabelArithmetic(operation, labeller);
  for (const Dereference& access : details.dereferences) LabelAccess(access, labeller);
  for (const Subscript& subscript : details.subscripts) LabelSubscript(subscript, labeller);
  for (const Assertion& assertion : details.assertions) LabelAssertion(assertion, labeller);
  return absl::OkStatus();
}

}  // namespace seacoral
