#ifndef SEACORAL_LIB_C_PROGRAM_FILE_BUILD_H_
#define SEACORAL_LIB_C_PROGRAM_FILE_BUILD_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/program/machine.h"

namespace seacoral {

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

  std::vector<std::string> ReadingFlags() const {
    std::vector<std::string> all = machine.reading_flags;
    all.insert(all.end(), flags.begin(), flags.end());
    return all;
  }

  std::vector<std::string> flags;  // What the file is compiled with, besides its machine's.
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
