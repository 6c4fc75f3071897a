#ifndef SEACORAL_LIB_C_PROGRAM_AST_BODY_H_
#define SEACORAL_LIB_C_PROGRAM_AST_BODY_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/syntax.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace seacoral {

struct BodyFacts {
  Body body;
  Uses uses;
  std::vector<const clang::VarDecl*> externs;  // The globals that it declares.
};

// Walks the parts of a function that can be evaluated.
BodyFacts ReadBody(const clang::FunctionDecl& function, const Source& source);
Uses UsesOf(const clang::Expr& expression, const Source& source);

// The definition in this translation unit, even a tentative one, or null.
const clang::VarDecl* DefinitionOf(const clang::VarDecl& variable);

// Whether it has linkage and is not a library's, as `stdin` is even if the user declares it again.
bool IsUserGlobal(const clang::VarDecl& variable, const Source& source);

// Whether it is a library's function whose results differ between runs, machines or C libraries.
bool Varies(const clang::FunctionDecl& function, const Source& source);

// Whether `test` holds of the node or of any below it.
bool AnyNode(const clang::Stmt& node, llvm::function_ref<bool(const clang::Stmt&)> test);

// Visits the node and all below it, each before its children.
void ForEachNode(const clang::Stmt& node, llvm::function_ref<void(const clang::Stmt&)> visit);

// The variable that the node is a name of, or null.
const clang::VarDecl* VariableNamedBy(const clang::Stmt& node);
bool Mentions(const clang::Stmt& node, const clang::VarDecl& variable);

// The target of an assignment, an increment or a decrement. Null for any other node.
const clang::Expr* WrittenBy(const clang::Stmt& node);
bool HasAssignment(const clang::Stmt& node);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_BODY_H_
