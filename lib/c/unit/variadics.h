#ifndef SEACORAL_LIB_C_UNIT_VARIADICS_H_
#define SEACORAL_LIB_C_UNIT_VARIADICS_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/c/unit/model_types.h"
#include "lib/c/unit/reach.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

inline constexpr uint32_t kMostVariadicArguments = 16;

// How tests give an entry point the further arguments, or the va_list, that its code takes. The
// model has spare parameters of each type, and each va_arg gets the next one of its own type.
struct Variadics {
  struct Spare {
    uint32_t parameter = 0;
    uint32_t key = 0;
    char letter = 0;  // For its type. An integer has 'l', and is passed as 'i', 'l' or 'q'.
  };
  struct Argument {
    uint32_t parameter = 0;
    char letter = 0;
  };

  // Whether a call has no argument for it, unless it is among ArgumentsOf a test.
  bool IsSpare(uint32_t parameter) const { return parameter >= first_spare || parameter == list; }
  std::vector<Argument> ArgumentsOf(const InputModel& model, const Instance& test) const;

  uint32_t first_spare = 0;
  std::optional<uint32_t> list;  // The parameter that is a va_list.
  std::vector<Spare> spares;
};

// Adds the spare parameters. Nothing if the entry point has no list, or if code that is not
// labelled may read it. `linked` are the functions of the user's libraries.
std::optional<Variadics> AddVariadics(const Linkage& linkage, const Reach& reach, Symbol entry,
                                      const std::set<std::string>& linked, ModelTypes* types,
                                      UnitCode* unit);

// What the surroundings need for it.
std::string WriteLists(const UnitCode& unit, const Variadics& variadics);

// The inputs, saying that the code has taken arguments of the types with these letters.
TestInputs WithArguments(const InputModel& model, TestInputs inputs, const std::string& letters);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_VARIADICS_H_
