#ifndef SEACORAL_LIB_C_PROGRAM_GLUE_H_
#define SEACORAL_LIB_C_PROGRAM_GLUE_H_

#include <string>
#include <vector>

#include "lib/c/program/parsed_file.h"

namespace seacoral {

// The C that is written around the user's own.

// What labelled text starts with.
std::string Prologue(const std::string& id);

// Gives a weak function its Function::replacement_macro.
void MakeReplaceable(size_t index, ParsedFile& parsed);

// The callers and accessors, whose symbols it records in `parsed.file`.
std::string WriteGlue(const std::string& entrypoint, ParsedFile& parsed);

// An appendix for ParseFile that defines kAssumptionsFunction with the parameters of `entry`.
std::string AssumptionsAppendix(const Function& entry,
                                const std::vector<std::string>& argument_types,
                                const std::vector<std::string>& assumptions);

// Lets replay see the integers and pointers that the function is called with.
Wrap EntryHook(const SourceFile& file, const Function& function, Span body);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_GLUE_H_
