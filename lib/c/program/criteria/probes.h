#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_PROBES_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_PROBES_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lib/c/program/details.h"

namespace seacoral {

// UBSan lets `a[i]++` go one past the end, but not a plain read or write. A target that starts with
// this is read with it too, and so faults just as it does in the exported test.
inline constexpr char kUnchecked[] = "*&";

// Lets probes look at the values that a function computes. A probe is an expression that may meet
// sites, and does nothing else.
//
// An operation with probes becomes (left = A, right = B, probes, result = left + right, probes,
// result), whichever criteria asked. So each operand is written once and evaluated once. The
// variables belong to the function, since a block would end the life of a compound literal in it.
class Probes {
 public:
  // It starts as 0.
  void AddVariable(const std::string& type, const std::string& name);

  void OnEntry(const std::string& probe);
  // Once the operands have their values. The operation may yet fault.
  void Before(const Operation& operation, const std::string& probe);
  // Once the result has its value too. Not for kValue or kIndex.
  void After(const Operation& operation, const std::string& probe);

  // Adds the code, inside the wraps of operations and around those of the body.
  void Write(Span body, std::vector<Wrap>& wraps);

 private:
  struct Probed {
    const Operation* operation = nullptr;
    std::string before;
    std::string after;
  };

  void Declare(const Scalar& type, const std::string& name);
  Wrap Keep(const Operand& operand, const std::string& name, const std::string& probes);
  Wrap Rewrite(const Probed& probed, std::vector<Wrap>& values);

  std::string declarations_;
  std::string entry_;
  std::map<uint32_t, Probed> probed_;  // By operation.
};

// Code for an operation's values, in its probes.
std::string Left(const Operation& operation);
std::string Right(const Operation& operation);
std::string Result(const Operation& operation);

// Code that gives the variables of a comparison or a kValue their values, where the program skips
// it.
std::string Evaluate(const Operation& operation, const std::string& code);

std::string Hit(uint32_t site);
std::string When(uint32_t site, const std::string& predicate);

// The name that SC_RIGHT takes for an operator, such as "le" for `<=`. Null if it takes none.
const char* RelationName(const std::string& symbol);

// A comparison on which `site` hangs, written so that a fuzzer can see how far apart its sides are.
std::string Compare(uint32_t site, const Scalar& type, const std::string& left,
                    const std::string& relation, const std::string& right);

// The same, of `value` being equal to a constant.
std::string Equals(uint32_t site, const Scalar& type, const std::string& value,
                   const Constant& constant);

// For a probe of an integer operation: code that is 1 if `symbol`, applied to its operands, would
// fault, and otherwise 0. It never faults itself. Empty if the type or a constant rules a fault
// out.
std::string WouldFault(const Operation& operation, const std::string& symbol);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_PROBES_H_
