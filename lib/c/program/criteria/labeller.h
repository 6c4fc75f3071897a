#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_LABELLER_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_LABELLER_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "lib/c/program/criteria/criterion.h"
#include "lib/c/program/criteria/probes.h"

namespace seacoral {

// What a criterion labels one function with.
class Labeller {
 public:
  // A new site, which is ordered by the token at `position`. Returns its number. Sites that are
  // added one after another at one position have consecutive numbers.
  uint32_t AddSite(uint32_t position, const Place& place, std::string predicate);

  size_t site_count() const { return positions_.size(); }

  // A site that has been added. The next one may move it.
  Site& SiteAt(uint32_t number) { return result_.sites[number - first_site_]; }

  // A variable that the whole function can use, which starts as 0.
  void DeclareInt(const std::string& name) { probes_.AddVariable("int", name); }

  Probes& probes() { return probes_; }

  // Puts code around an expression. Other criteria may wrap it too, inside or outside.
  void Surround(Span span, std::string before, std::string after);

  // The same, for code that also leaves out or moves some of the expression.
  void Rebuild(Wrap wrap) { result_.wraps.push_back(std::move(wrap)); }

  // Records what the added code uses and the function itself may not.
  void Use(const Uses& uses) { AddUses(uses, result_.uses); }

  // Two sites, true then false, met where the program evaluates the predicate. Returns the first.
  uint32_t Observe(const Predicate& predicate);

  // Makes each operator of `formula` run the probes of its right operand when it skips that. A
  // condition's probe is empty, or code with a comma after it. Returns all of them. With
  // `only_short`, a right operand that is too long to copy is not probed.
  std::string ProbeSkipped(const Formula& formula, const std::vector<std::string>& probes,
                           bool only_short = false);

  // A site for each case and each default, met when its switch selects it.
  void ObserveCases(const Body& body);

 private:
  friend absl::StatusOr<Labelling> LabelBody(const Body& body,
                                             const std::vector<Criterion>& criteria,
                                             uint32_t first_site);

  // `numbers` has the number of each site in the order of the calls, or is empty if not yet known.
  Labeller(uint32_t first_site, std::vector<uint32_t> numbers)
      : first_site_(first_site), numbers_(std::move(numbers)) {}

  absl::Status Run(const Body& body, const std::vector<Criterion>& criteria);
  void ReportOperands(const ComparedOperands& comparison, uint32_t site);

  uint32_t first_site_;
  std::vector<uint32_t> numbers_;
  std::vector<uint32_t> positions_;
  std::string criterion_;
  Probes probes_;
  Labelling result_;
};

// The opposite of a predicate, for people to read.
std::string Negated(const std::string& text);

// A void expression that evaluates `action` if `guard` holds.
std::string Guarded(const std::string& guard, const std::string& action);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_LABELLER_H_
