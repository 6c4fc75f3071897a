#ifndef SEACORAL_LIB_C_TARGET_TYPES_REPLAY_LAYOUT_H_
#define SEACORAL_LIB_C_TARGET_TYPES_REPLAY_LAYOUT_H_

#include <climits>

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/APFloat.h"

namespace seacoral {

// A target's types as replay lays them out, in a 32-bit process.
class ReplayLayout : public clang::TransferrableTargetInfo {
 public:
  explicit ReplayLayout(const clang::TargetInfo& target) : TransferrableTargetInfo(target) {
    // avr-gcc lets a bit-field cross any boundary, and Clang does not.
    if (target.getTriple().getArch() == llvm::Triple::avr) UseBitFieldTypeAlignment = 0;
    // The host's C library wants a 64-bit double, so a type that no such target has becomes one.
    if (DoubleWidth == 32) {
      BFloat16Width = BFloat16Align = 64;
      BFloat16Format = &llvm::APFloat::IEEEdouble();
    }
    if (PointerWidth == kPointerBits) return;
    PointerWidth = kPointerBits;
    IntPtrType = SignedLong;
  }

  void ApplyTo(clang::TargetInfo& facts) const {
    static_cast<TransferrableTargetInfo&>(facts) = *this;
  }

 private:
  static constexpr unsigned char kPointerBits = 32;
};

// Clang aligns a short to two bytes on every machine, though AVR aligns nothing.
class ShortPacker : public clang::ASTConsumer {
 public:
  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    clang::ASTContext& context = tag->getASTContext();
    const auto* record = llvm::dyn_cast<clang::RecordDecl>(tag);
    if (record == nullptr || context.getTargetInfo().getIntAlign() > CHAR_BIT) return;
    for (clang::FieldDecl* field : record->fields())
      field->addAttr(clang::PackedAttr::CreateImplicit(context));
  }
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_TARGET_TYPES_REPLAY_LAYOUT_H_
