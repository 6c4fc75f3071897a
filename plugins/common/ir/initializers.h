#ifndef SEACORAL_PLUGINS_COMMON_IR_INITIALIZERS_H_
#define SEACORAL_PLUGINS_COMMON_IR_INITIALIZERS_H_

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

// With this flag, the only llvm.memset calls are those that Clang makes of initializers.
inline constexpr char kKeepMemsetCalls[] = "-fno-builtin-memset";

// Follows each initializer of a local with calls of kUnspecified, and then turns the program's own
// calls of memset into llvm.memset. The module must be compiled at -O0 with kKeepMemsetCalls.
void MarkUnspecifiedBytes(llvm::Module& module);

// Whether the initializer of a static leaves some of it out, as it does the rest of a union.
bool HasUndefinedPart(const llvm::Constant& initializer);

}  // namespace seacoral::plugin

#endif  // SEACORAL_PLUGINS_COMMON_IR_INITIALIZERS_H_
