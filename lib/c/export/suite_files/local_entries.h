/* Precedes a source whose static locals the linker gathers into a table. They have no name outside
 * their functions, so this is the only way to keep gcc from reversing their order. */
#ifndef __clang__
#define section(name) section(name), __no_reorder__
#define __section__(name) __section__(name), __no_reorder__
#endif
