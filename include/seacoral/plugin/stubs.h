/* What CUnit.surroundings is made of. A back end's header comes first, and may define the hooks
 * that have defaults here. No system header may be included. */
#ifndef SEACORAL_PLUGIN_STUBS_H_
#define SEACORAL_PLUGIN_STUBS_H_

#include <seacoral/plugin/answers.h>

#ifndef SC_UNMODELLED /* The stub of this name begins. The real function may do much else. */
#define SC_UNMODELLED(name) ((void)0)
#endif
#ifndef SC_NOTE /* Around what tells replay of a call or an access. */
#define SC_NOTE(statement)
#endif
#ifndef SC_STEADIES /* Takes back an SC_VARIES, since a stub answers. */
#define SC_STEADIES ((void)0)
#endif
#ifndef SC_REALLOC /* For a stub that allocates. */
#define SC_REALLOC(old, size) __builtin_realloc(old, size)
#endif
#ifndef SC_STOP /* For a stub that does not return. */
__attribute__((noreturn)) void exit(int status);
#define SC_STOP() exit(1)
#endif
#ifndef SC_REPEATS /* How often an earlier call is made again, of the times that a test asks for. \
                    */
#define SC_REPEATS(times) (times)
#define SC_GOES_ON(step) 1 /* Whether to look at the later steps, if this one is 0 for none. */
#endif
#ifndef SC_MOST_REPEATS /* Of a stub's last answer, if a back end cannot afford a long wait. */
#define SC_MOST_REPEATS (1U << 17)
#endif
#ifndef SC_MOST_READS /* Of registers in one run, if a back end cannot afford them all. */
#define SC_MOST_READS (~0U)
#endif
#ifndef SC_LEAST_REGISTER /* An access below it is through a null pointer. */
#define SC_LEAST_REGISTER 0x10000
#endif
#ifndef SC_IS_REGISTER /* No process has memory of its own at these addresses. */
#define SC_IS_REGISTER(address) \
  ((unsigned long)(address) - SC_LEAST_REGISTER <= 0xFFFFFFFF - SC_LEAST_REGISTER)
#endif

/* Code that waits for an answer which never comes is not at fault, and makes no test. */
static inline unsigned sc_own_turn(unsigned* turns, unsigned last) {
  if (*turns == 1U << 17 || (last > 0 && *turns == last + SC_MOST_REPEATS)) SC_REJECT();
  return sc_turn(turns, last);
}

#ifdef SC_READ_COUNT
static unsigned long long sc_own_reads[SC_READ_COUNT];

/* Leads an access to a register to a cell that holds what the register yields. */
void* sc_own_access(const volatile void* base, long offset, unsigned size, int access) {
  static unsigned turns;
  static unsigned long long cell;
  if (!SC_IS_REGISTER(base)) return (void*)base;
  if (turns == SC_MOST_READS) SC_REJECT();
  const unsigned long long value =
      access & 1 ? sc_own_reads[sc_own_turn(&turns, SC_READ_COUNT - 1)] : 0;
  SC_NOTE(sc_note_access((const volatile char*)base + offset, size, access, &value, &cell));
  cell = value;
  return (char*)&cell - offset;
}
#endif

#endif /* SEACORAL_PLUGIN_STUBS_H_ */
