/* Leaves out all inline assembly that follows, since it is for another processor. An assembly
 * statement becomes nothing, or the use of a constant. */
#ifndef SEACORAL_LIB_C_RUNTIME_NO_ASSEMBLY_H_
#define SEACORAL_LIB_C_RUNTIME_NO_ASSEMBLY_H_

#pragma GCC diagnostic ignored "-Wunused-value"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif

enum { sc_no_assembly };
#define sc_no_assembly(...)
#define asm sc_no_assembly
#define __asm sc_no_assembly
#define __asm__ sc_no_assembly
#define volatile(...)
#define __volatile(...)
#define __volatile__(...)

#endif /* SEACORAL_LIB_C_RUNTIME_NO_ASSEMBLY_H_ */
