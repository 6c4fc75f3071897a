#ifndef SEACORAL_LIB_C_PROGRAM_MACHINE_H_
#define SEACORAL_LIB_C_PROGRAM_MACHINE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "seacoral/model/target.h"

namespace seacoral {

// The machine that the user's build is for.
struct Machine {
  enum class Rounding : uint8_t {
    kAsHere,
    kFused,     // A product and a sum may be rounded once, not twice.
    kAnyOther,  // As with x87's extra bits, or with -ffast-math.
  };

  bool is_foreign() const { return !name.empty(); }
  // Replay gives its code its own types, in a 32-bit process. Otherwise that has the host's.
  bool is_reproduced() const { return !triple.empty(); }
  bool has_16_bit_int() const { return types.int_size == 2; }

  std::string name;      // Empty for the host.
  bool is_known = true;  // Otherwise Clang has no facts about it, and anything may differ.
  Rounding rounding = Rounding::kAsHere;
  std::string compiler;                     // Its usual gcc.
  std::vector<std::string> compiler_flags;  // They choose its processor, for that gcc.
  std::string simulator;                    // A name that the suite's machine.mk knows, or none.

  // Set for a foreign machine that is known.
  uint32_t int_bits = 0;
  uint32_t long_bits = 0;
  uint32_t pointer_bits = 0;
  uint32_t double_bits = 0;
  uint32_t most_alignment = 0;  // Of a `long long`, in bits.
  bool is_big_endian = false;
  bool has_other_bit_fields = false;
  std::string obstacle;  // Why it is not reproduced.

  // Set for one that is reproduced.
  std::string triple;
  Target types;                            // As replay lays them out.
  std::vector<std::string> reading_flags;  // Clang then reads a file as its compiler does.
  std::string libc;                        // The folder of its headers; empty if glibc's stand in.
};

// The -D and -U flags that give a compiler for 32-bit x86 the macros of a reproduced machine.
std::vector<std::string> MacroFlags(const Machine& machine);

// Its name and the sizes of its types, for reports.
std::string DataModel(const Machine& machine);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_MACHINE_H_
