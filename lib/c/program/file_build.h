#ifndef SEACORAL_LIB_C_PROGRAM_FILE_BUILD_H_
#define SEACORAL_LIB_C_PROGRAM_FILE_BUILD_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace seacoral {

// The machine that the user's build is for. Tests run on the host, whatever it is.
struct Machine {
  enum class Rounding : uint8_t {
    kAsHere,
    kFused,     // A product and a sum may be rounded once, not twice.
    kAnyOther,  // As with x87's extra bits, or with -ffast-math.
  };

  bool is_foreign() const { return !name.empty(); }

  std::string name;      // Empty for the host.
  bool is_known = true;  // Otherwise Clang has no facts about it, and anything may differ.
  Rounding rounding = Rounding::kAsHere;
  // The rest is set for a foreign machine that is known.
  uint32_t int_bits = 0;
  uint32_t long_bits = 0;
  uint32_t pointer_bits = 0;
  uint32_t double_bits = 0;
  uint32_t most_alignment = 0;  // Of a `long long`, in bits.
  bool is_big_endian = false;
  bool has_other_bit_fields = false;
};

struct GccVersion {
  bool operator==(const GccVersion&) const = default;

  int major = 0;
  int minor = 0;
};

// How the user's build compiles one file, and how near SeaCoral can come to that.
struct FileBuild {
  // Flags under which Clang's preprocessor sees the file as one of the user's builds does.
  struct View {
    std::string name;  // For the user, such as "gcc".
    std::vector<std::string> flags;
    bool is_target = false;  // Tests are meant to pass under it too.
    std::optional<GccVersion> gcc;
  };

  std::vector<std::string> flags;  // What SeaCoral parses and compiles the file with.
  // Flags that change what C means, or may, and that SeaCoral cannot obey.
  std::vector<std::string> unhonoured;
  std::vector<std::string> ignored;  // Such flags that the user has called harmless.
  // What -O would define. They alter the C library's headers, so only code that asks gets them.
  std::vector<std::string> optimizer_macros;
  std::vector<View> views;
  std::string rival_flag;  // One that changes what C means, and that not all its builds have.
  Machine machine;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_FILE_BUILD_H_
