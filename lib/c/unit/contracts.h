#ifndef SEACORAL_LIB_C_UNIT_CONTRACTS_H_
#define SEACORAL_LIB_C_UNIT_CONTRACTS_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace seacoral {

// A unit's ACSL annotations, as E-ACSL has made them executable.
struct Contracts {
  struct Clause {
    std::string keyword;    // Such as "ensures". Empty for a check that makes a clause defined.
    std::string predicate;  // As Frama-C prints it.
    std::string quote;      // As the user wrote it, keyword included.
    std::string function;
    std::string file;  // As results name it.
    uint32_t line = 0;
  };

  // All the sources with their callers and accessors, as one C file in the terms of
  // lib/c/runtime/contract_backend.h.
  std::string program;
  std::vector<Clause> clauses;      // By the number that `program` gives each check.
  bool has_precondition = false;    // The entry point has.
  bool skips_precondition = false;  // Some of it could not be translated.
  std::filesystem::path runtime_source;
  std::filesystem::path allocator;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_CONTRACTS_H_
