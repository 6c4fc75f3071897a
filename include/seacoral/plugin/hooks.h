/* The macros that labelled sources are written in, and their defaults.
 *
 * Labelled text is the user's code after preprocessing, so neither this header nor a back end's may
 * include a system header. A back end's header comes first. It must define SC_HIT, and may define
 * any of the others.
 *
 * No hook takes the user's tokens as an argument, which would move them to the hook's line. Hooks
 * that surround code come in pairs, and their parentheses balance only as a pair. */
#ifndef SEACORAL_PLUGIN_HOOKS_H_
#define SEACORAL_PLUGIN_HOOKS_H_

/* A labelled file numbers its own sites from 0, and defines SC_FILE before it includes this header.
 * The harness holds the table from site to label; label 0 is for sites outside the unit. */
#define SC_PASTE_(a, b) a##b
#define SC_PASTE(a, b) SC_PASTE_(a, b)
#define SC_LABEL(site) (SC_PASTE(sc_labels_, SC_FILE)[site])
#ifdef SC_16_BIT_INT /* The table's entries have 32 bits for every target. */
extern const unsigned long SC_PASTE(sc_labels_, SC_FILE)[];
#else
extern const unsigned SC_PASTE(sc_labels_, SC_FILE)[];
#endif

/* SC_HIT(label): a void expression that records that the label is met. */

/* Around a condition: meets `site` if it holds and `site + 1` if not, and yields 1 or 0. */
#ifndef SC_IF
#define SC_IF(site) ((
#define SC_FI(site) ) ? (SC_HIT(SC_LABEL(site)), 1) : (SC_HIT(SC_LABEL((site) + 1)), 0))
#endif

/* Around a predicate that is one label: meets `site` if it holds. */
#ifndef SC_WHEN
#define SC_WHEN(site) ((
#define SC_NEHW(site) ) ? SC_HIT(SC_LABEL(site)) : (void)0)
#endif

/* Around the operands of a condition that is an arithmetic comparison, for distances. Both have
 * been converted to their common type, which `kind` names: int, uint, long, ulong, float or double.
 * `long` and `ulong` also stand for `long long`. `relation` is one of eq, ne, lt, le, gt, ge;
 * `site` is that of SC_IF, or of an SC_WHEN whose predicate has the comparison in it. */
#ifndef SC_LEFT
#define SC_LEFT(site, kind) (
#define SC_RIGHT(site, kind, relation) (
#define SC_OPERAND_END )
#endif

/* Guards, which say whether it is harmless to evaluate a condition that the program skips. Any of
 * them may say no when in doubt; a prover that cannot decide one must allow both answers.
 *
 * SC_WITHIN: `base + index` elements of `size` bytes stays inside base's object, or at its end.
 * SC_READABLE: `size` bytes, `offset` bytes past `base`, are in base's object and have been set,
 *   and `base` has that alignment.
 * SC_SETTLED: the same for bytes that hold a bit-field, where each bit must have been set. */
#ifndef SC_WITHIN
#define SC_WITHIN(base, index, size) 0
#define SC_READABLE(base, offset, size, alignment) 0
#define SC_SETTLED(base, offset, size, alignment) 0
#endif

/* Whether an access would fault. It touches `size` bytes, `offset` bytes past the place that lies
 * `index` elements of `stride` bytes from `base`; that place must not be null, and must have that
 * alignment. What is unset is no fault. Unlike a guard, this must say yes when in doubt: a label
 * behind it is covered only if the run then does fault, and is proved safe if it is never met. */
#ifndef SC_MAY_FAULT
#define SC_MAY_FAULT(base, index, stride, offset, size, alignment, writes) 1
#endif

/* Whether `add`, `sub` or `mul` of two variables overflows their signed type: 1 or 0. A back end
 * whose compiler has __builtin_add_overflow does well to use that, which needs no branch. */
#ifndef SC_OVERFLOWS
#define SC_OVERFLOWS(operation, type, a, b, most) SC_OVERFLOWS_##operation(a, b, -(most) - 1, most)
#define SC_OVERFLOWS_add(a, b, least, most) ((b) > 0 ? (a) > (most) - (b) : (a) < (least) - (b))
#define SC_OVERFLOWS_sub(a, b, least, most) ((b) < 0 ? (a) > (most) + (b) : (a) < (least) + (b))
#define SC_OVERFLOWS_mul(a, b, least, most)                         \
  ((a) > 0   ? ((b) > 0 ? (a) > (most) / (b) : (b) < (least) / (a)) \
   : (b) > 0 ? (a) < (least) / (b)                                  \
             : (a) != 0 && (b) < (most) / (a))
#endif

/* Precedes a call whose result differs between runs or C libraries, such as time() or rand(). */
#ifndef SC_VARIES
#define SC_VARIES ((void)0)
#endif

/* Around an integer of this type in cross-compiled code. Unless it lies between `least` and `most`,
 * the target would compute something else, and the run's results cannot be asserted. */
#ifndef SC_ON_TARGET
#define SC_ON_TARGET(type) (
#define SC_ON_TARGET_END(least, most) )
#endif

/* Precedes a call that passes a struct or union with volatile parts by value. Compilers copy it as
 * if it were ordinary memory, so a prover that reads their output sees no volatile read. */
#ifndef SC_COPIES_VOLATILE
#define SC_COPIES_VOLATILE ((void)0)
#endif

/* Around the pointer of a volatile access, which touches `size` bytes at `offset`. A back end that
 * links CUnit.surroundings and defines SC_HAS_REGISTERS gets hardware registers as inputs. */
enum { SC_READS = 1, SC_WRITES = 2, SC_MODIFIES = 3 };
#ifdef SC_HAS_REGISTERS
void* sc_own_access(const volatile void* base, long offset, unsigned size, int access);
#define SC_VOLATILE(unused) ({ __auto_type sc_base = (
#define SC_VOLATILE_END(offset, size, access)                        \
  );                                                                 \
  (__typeof__(sc_base))sc_own_access(sc_base, offset, size, access); \
  })
#else
#define SC_VOLATILE(unused) (
#define SC_VOLATILE_END(offset, size, access) )
#endif

/* Around the address of the list that va_start or va_arg is given. With a back end that links
 * CUnit.surroundings and defines SC_HAS_LISTS, the entry point's list then gives a test's values of
 * whatever types the code takes. Otherwise it has four longs and two doubles. */
#if defined(SC_HAS_LISTS) && defined(SC_DRAWS_ARGUMENTS)
void sc_own_draw_from(void** arguments, void* list);
void* sc_own_list(void* list, long long key, long long size);
#define SC_LIST(unused) ({ __auto_type sc_base = (
#define SC_LIST_END(key, size)                          \
  );                                                    \
  (__typeof__(sc_base))sc_own_list(sc_base, key, size); \
  })
#define SC_DRAW_FROM(arguments) \
  __builtin_va_list sc_list;    \
  sc_own_draw_from(arguments, &sc_list)
#define SC_LIST_OR(given) sc_list
#else
#define SC_LIST(unused) (
#define SC_LIST_END(key, size) )
#define SC_DRAW_FROM(arguments) (void)0
#define SC_LIST_OR(given) given
#endif

/* Around the condition of a loop that only waits for a volatile global. With a back end that links
 * CUnit.surroundings and defines SC_HAS_INTERRUPTS, the test's next handler runs while it holds. */
#if defined(SC_HAS_INTERRUPTS) && defined(SC_RUNS_HANDLERS)
void sc_own_wait(void);
#define SC_WAIT(unused) ((
#define SC_WAIT_END ) && (sc_own_wait(), 1))
#else
#define SC_WAIT(unused) (
#define SC_WAIT_END )
#endif

/* Begins a function: its name, the number of its parameters, and each as an unsigned long. */
#ifndef SC_ENTER
#define SC_ENTER(...)
#endif

/* Marks the functions that give the harness access to a file's functions and globals. */
#ifndef SC_GLUE
#define SC_GLUE
#endif

/* Follows the arguments that a test passes to a variadic function; each of its own has a comma
 * before it. */
#ifndef SC_SPARE_ARGUMENTS
#define SC_SPARE_ARGUMENTS
#endif

/* What sc_assume and sc_assert call. The back end defines both. */
void sc_assume_hook(int holds);
void sc_assert_hook(int holds);

#endif /* SEACORAL_PLUGIN_HOOKS_H_ */
