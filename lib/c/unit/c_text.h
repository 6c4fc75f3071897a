#ifndef SEACORAL_LIB_C_UNIT_C_TEXT_H_
#define SEACORAL_LIB_C_UNIT_C_TEXT_H_

#include <string>
#include <vector>

#include "seacoral/model/target.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The declaration of `declarator` with this type, without a semicolon.
std::string Declare(const Spelling& spelling, const std::string& declarator);

// "name(int, char *)", or "name(void)".
std::string FunctionDeclarator(const std::string& name, const std::vector<std::string>& parameters);

// The name of an integer type of this many bytes.
std::string IntegerName(uint64_t size, bool is_signed, const Target& target);

// The definition of a byte array with the size and alignment of this type, on a line of its own.
std::string RawStorage(const std::string& name, const Type& type);

// Text that can stand inside a C comment.
std::string CommentText(const std::string& text);

// The text with all but ASCII letters and digits turned into underscores.
std::string Identifier(const std::string& text);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_C_TEXT_H_
