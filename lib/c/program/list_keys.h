#ifndef SEACORAL_LIB_C_PROGRAM_LIST_KEYS_H_
#define SEACORAL_LIB_C_PROGRAM_LIST_KEYS_H_

#include <cstdint>
#include <string>

#include "llvm/Support/DJB.h"

namespace seacoral {

// The numbers by which the hooks of a va_list tell the harness of a type or a function.
enum ListKey : uint8_t { kIntegerKey, kDoubleKey, kTextKey, kFirstNamedKey };

inline uint32_t KeyOfName(const std::string& name) {
  return kFirstNamedKey + (llvm::djbHash(name) >> 2U);
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_LIST_KEYS_H_
