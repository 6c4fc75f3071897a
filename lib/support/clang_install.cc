#include "lib/support/clang_install.h"

#include <system_error>

#include "lib/support/files.h"

namespace seacoral {

// The macro is a relative path in a package that has Clang in its own prefix.
std::filesystem::path ClangFolder() {
  return (PrivateDirectory() / SEACORAL_CLANG_FOLDER).lexically_normal();
}

std::filesystem::path ClangResources() {
  return (ClangFolder() / SEACORAL_CLANG_RESOURCES).lexically_normal();
}

std::string SystemRootFlag() {
  std::error_code error;
  const bool has_own_libc = SEACORAL_IN_CONDA != 0;
  return has_own_libc && std::filesystem::exists("/usr/include/stdio.h", error) ? "--sysroot=/"
                                                                                : "";
}

}  // namespace seacoral
