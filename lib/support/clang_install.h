#ifndef SEACORAL_LIB_SUPPORT_CLANG_INSTALL_H_
#define SEACORAL_LIB_SUPPORT_CLANG_INSTALL_H_

#include <filesystem>
#include <string>

namespace seacoral {

// The folder of the Clang that SeaCoral was built with, which has LLVM's other programs too.
std::filesystem::path ClangFolder();
std::filesystem::path ClangResources();

// conda-forge's Clang brings a C library of its own, but the code under test is written for the
// system's headers and libraries. This flag turns it to those. It is empty if none is needed.
std::string SystemRootFlag();

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_CLANG_INSTALL_H_
