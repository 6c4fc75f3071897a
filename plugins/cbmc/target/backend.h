/* The header that CBMC reads a unit with. The plugin defines SC_CBMC_TASK for each run. */
#ifndef SEACORAL_PLUGINS_CBMC_TARGET_BACKEND_H_
#define SEACORAL_PLUGINS_CBMC_TARGET_BACKEND_H_

#define SC_CBMC_COVER 1
#define SC_CBMC_ASSERT 2
#define SC_CBMC_CLABEL 3
#define SC_CBMC_FAULTS 4
#define SC_CBMC_PROOFS 5
#define SC_CBMC_PROVING (SC_CBMC_TASK == SC_CBMC_PROOFS)

_Bool nondet_sc_bool(void);
void sc_cbmc_hit(unsigned label);
void sc_cbmc_phase(int phase);
void sc_cbmc_fail(void);
void* sc_cbmc_memcpy(void* to, const void* from, __SIZE_TYPE__ size);

#define SC_HIT(label) sc_cbmc_hit(label)

#define SC_CBMC_GUARD(address, size) \
  (SC_CBMC_PROVING ? nondet_sc_bool() : __CPROVER_r_ok(address, size))
#define SC_WITHIN(base, index, size) SC_CBMC_GUARD((const char*)(base) + (index) * (long)(size), 0)
#define SC_READABLE(base, offset, size, alignment) \
  SC_CBMC_GUARD((const char*)(base) + (offset), size)
#define SC_SETTLED SC_READABLE

/* The plugin writes these for the program's own assertions, so that each is a property. */
#if SC_CBMC_TASK == SC_CBMC_FAULTS
#define SC_CBMC_FAIL(...) (__CPROVER_assert(0, "assertion"), sc_cbmc_fail())
#else
#define SC_CBMC_FAIL(...) sc_cbmc_fail()
#endif
#define SC_CBMC_CHECK(holds) ((holds) ? (void)0 : SC_CBMC_FAIL())

#ifdef SC_LABELLED

/* Keywords to CBMC, as to gcc, but names that glibc defines for Clang. */
#define _Float32 sc_Float32
#define _Float32x sc_Float32x
#define _Float64 sc_Float64
#define _Float64x sc_Float64x
#define _Float128 sc_Float128

/* What Clang knows and CBMC does not. */
#define __builtin_memcpy sc_cbmc_memcpy
#define __bf16 short /* Only the headers of the vector intrinsics name it. */
#define _Nonnull
#define _Nullable
#define _Null_unspecified

/* A name that is a macro already is one that the user's own code defines. */
#ifndef exit
#define exit sc_cbmc_exit
#endif
#ifndef _exit
#define _exit sc_cbmc_posix_exit
#endif
#ifndef _Exit
#define _Exit sc_cbmc_plain_exit
#endif
#ifndef abort
#define abort sc_cbmc_abort
#endif

/* The standard fixes only the sign of these results, and CBMC's models pick one magnitude. */
#if SC_CBMC_PROVING
#ifndef memcmp
#define memcmp sc_cbmc_memcmp
#endif
#ifndef strcmp
#define strcmp sc_cbmc_strcmp
#endif
#ifndef strncmp
#define strncmp sc_cbmc_strncmp
#endif
#endif

#endif /* SC_LABELLED */

#endif /* SEACORAL_PLUGINS_CBMC_TARGET_BACKEND_H_ */
