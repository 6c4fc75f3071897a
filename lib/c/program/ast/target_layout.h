#ifndef SEACORAL_LIB_C_PROGRAM_AST_TARGET_LAYOUT_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TARGET_LAYOUT_H_

#include <cstdint>

#include "lib/c/program/ast/target_integers.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {

// Tells which expressions see sizes, offsets or bytes that are not the same on another machine.
class TargetLayout {
 public:
  enum class Use : uint8_t {
    kNone,
    kInPaths,    // Some run may go another way, though an ordinary one gives the same results.
    kInResults,  // Any run may give others.
  };

  TargetLayout(const Source& source, const Machine& machine)
      : context_(source.context()), machine_(machine), integers_(source, machine) {}

  // An expression must be asked about before its parts.
  Use UseBy(const clang::Expr& node);

 private:
  bool Differs(clang::QualType type) const;
  bool ShowsOtherBytes(clang::QualType one, clang::QualType other) const;
  Use UseByCast(const clang::CastExpr& cast) const;
  Use UseByCall(const clang::CallExpr& call);
  void ExcuseSizes(const clang::Expr& size);

  const clang::ASTContext& context_;
  const Machine& machine_;
  TargetIntegers integers_;
  // Each `sizeof` that only measures an object for what copies or allocates it, or counts elements.
  llvm::SmallPtrSet<const clang::Expr*, 8> excused_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TARGET_LAYOUT_H_
