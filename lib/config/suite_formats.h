#ifndef SEACORAL_LIB_EXPORT_C_FORMATS_H_
#define SEACORAL_LIB_EXPORT_C_FORMATS_H_

#include <string>
#include <vector>

namespace seacoral {

// What runs a C suite. The tests themselves are the same in every format.
struct CFormat {
  const char* name;
  const char* main;          // The file of suite_files/ that has it.
  bool is_in_place = false;  // All tests of a program run in its one process.
  std::vector<std::string> libraries;
};

// For a valid value of export.format.
const CFormat& CFormatNamed(const std::string& name);

}  // namespace seacoral

#endif  // SEACORAL_LIB_EXPORT_C_FORMATS_H_
