#ifndef SEACORAL_LIB_C_PROGRAM_AST_SIZE_GUARD_H_
#define SEACORAL_LIB_C_PROGRAM_AST_SIZE_GUARD_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace seacoral {

// Stops one parse at the limits of lib/support/limits.h. Clang would go on until the stack or the
// memory ran out, and take the host's process with it.
class SizeGuard {
 public:
  // The machine's files, of which one that is too large fails to open. The guard must outlive them.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files();

  // For every token, those of directives and macros' arguments too. Once a limit is passed, it
  // makes each into the end of the file, and returns false.
  bool Admit(clang::Token& token, bool is_parsed, const clang::SourceManager& sources);

  const absl::Status& status() const { return status_; }

 private:
  // One open bracket.
  struct Level {
    uint64_t outer = 0;  // The nesting at which it opened.
    bool is_list = false;
    bool may_be_cast = false;
  };

  void Nest(const clang::Token& token);
  std::string Excess() const;

  const char* stack_base_ = static_cast<const char*>(__builtin_frame_address(0));
  uint64_t tokens_ = 0;
  uint64_t nesting_ = 0;
  std::vector<Level> levels_ = {{.is_list = true}};
  clang::tok::TokenKind last_ = clang::tok::semi;
  bool follows_cast_ = false;
  absl::Status status_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_SIZE_GUARD_H_
