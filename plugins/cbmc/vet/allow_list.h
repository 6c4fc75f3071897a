#ifndef SEACORAL_PLUGINS_CBMC_VET_ALLOW_LIST_H_
#define SEACORAL_PLUGINS_CBMC_VET_ALLOW_LIST_H_

#include <string>
#include <vector>

#include "clang/AST/Decl.h"

// The part of C that CBMC's front end is known to read as Clang does. Whatever is not listed is
// taken to differ, so that a construct which nobody thought of costs a proof and never makes one.
namespace seacoral::cbmc {

struct Reading {
  std::string objection;  // The first construct that is not listed, with its place; or empty.
  std::vector<clang::NamedDecl*> uses;  // The declarations that its meaning rests on.
};

// Of a function, this reads all but the body.
Reading ReadDeclaration(clang::NamedDecl& declaration);
Reading ReadBody(clang::FunctionDecl& function);

}  // namespace seacoral::cbmc

#endif  // SEACORAL_PLUGINS_CBMC_VET_ALLOW_LIST_H_
