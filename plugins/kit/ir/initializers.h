#ifndef SEACORAL_KIT_IR_INITIALIZERS_H_
#define SEACORAL_KIT_IR_INITIALIZERS_H_

// Plugins that leave LLVM to a program of its own include this header too.
namespace llvm {
class Constant;
class Module;
}  // namespace llvm

// An initializer says nothing of padding, nor of the rest of a union. Clang often clears those
// bytes along with the others, and another compiler need not.
namespace seacoral::plugin {

// void (void* address, size_t size): these bytes may now hold anything.
inline constexpr char kUnspecified[] = "sc_unspecified";

// void (void* variable, size_t size): a whole local is again as if nothing had ever set it.
inline constexpr char kUnset[] = "sc_unset";

// With this flag, the only llvm.memset calls are those that Clang makes of initializers.
inline constexpr char kKeepMemsetCalls[] = "-fno-builtin-memset";

// Follows each initializer of a local with calls of kUnspecified, and then turns the program's own
// calls of memset into llvm.memset. The module must be compiled at -O0 with kKeepMemsetCalls.
void MarkUnspecifiedBytes(llvm::Module& module);

// A local loses its value each time that a loop comes to its declaration, though the IR keeps its
// memory. This stores poison there, or calls kUnset. The module must be compiled with -g.
void MarkRedeclaredLocals(llvm::Module& module);

// Whether the initializer of a static leaves some of it out, as it does the rest of a union.
bool HasUndefinedPart(const llvm::Constant& initializer);

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_IR_INITIALIZERS_H_
