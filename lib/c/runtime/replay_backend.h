/* The header that replay compiles a unit with. */
void sc_replay_hit(unsigned label);
void sc_replay_draw(void* to, __SIZE_TYPE__ size);
void* sc_replay_alloc(__SIZE_TYPE__ size);
void sc_replay_phase(int phase);
void sc_twin_fill(void* begin, __SIZE_TYPE__ size);
int sc_twin_scale(int value);
void sc_note_access(const volatile void* address, unsigned size, int access,
                    const unsigned long long* read, const unsigned long long* cell);

void sc_note_argument(char letter);
extern unsigned sc_mutant;
void sc_replay_enter(const char* function, int count, ...);

#define SC_MUTANT(site) (SC_LABEL(site) == sc_mutant)
#define SC_NOTE(statement) statement
#define SC_LETS_STUBS_ANSWER
#define SC_ENTER(...) sc_replay_enter(__VA_ARGS__)
#define SC_HIT(label) sc_replay_hit(label)
#define SC_DRAW(to, count, domain, most) sc_replay_draw(to, (count) * (domain)->size)
#define SC_ALLOC(size) sc_replay_alloc(size)
#define SC_PHASE(phase) sc_replay_phase(phase)
#define SC_BOUND(name) (sc_bounds[name].limit)

/* An exported test passes none of these. As a number this one varies, and as a pointer it leads to
 * code, so a call that uses one is not taken for a good test. */
#define SC_SPARE_ , (__UINTPTR_TYPE__)sc_replay_phase
#define SC_SPARES_ SC_SPARE_ SC_SPARE_ SC_SPARE_ SC_SPARE_
#define SC_SPARE_ARGUMENTS SC_SPARES_ SC_SPARES_ SC_SPARES_ SC_SPARES_

#ifndef SC_LABELLED
#include <seacoral/plugin/call_log.h>
#endif
#include <seacoral/plugin/native.h>
