#ifndef SEACORAL_KIT_IR_LINKING_H_
#define SEACORAL_KIT_IR_LINKING_H_

#include "llvm/IR/Module.h"

// What is up to the linker, and so cannot be read from the sources.
namespace seacoral::plugin {

// LLVM would refuse to link sources that differ in a flag such as -fshort-wchar. The flag has done
// its work by then: the instructions have the sizes in them.
void DropModuleFlags(llvm::Module& module);

// Whether it may share its bytes with a variable of another name. It lies in a named section, which
// code may walk from end to end, or it is a name for such an end, as `extern char end[]` is.
// C keeps names that start with an underscore for the toolchain, so those may be such ends too.
bool IsLaidOutByLinker(const llvm::GlobalVariable& variable);

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_IR_LINKING_H_
