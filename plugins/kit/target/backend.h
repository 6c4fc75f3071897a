/* The header that a unit is compiled with to make a target. */
#ifndef SEACORAL_KIT_TARGET_BACKEND_H_
#define SEACORAL_KIT_TARGET_BACKEND_H_

struct sc_domain;

void sc_fuzz_hit(unsigned label);
void sc_fuzz_phase(int phase);
void sc_fuzz_draw(void* to, __SIZE_TYPE__ count, const struct sc_domain* domain, unsigned most);
void* sc_fuzz_alloc(__SIZE_TYPE__ size);
void sc_fuzz_open(int kind, int tag);
void sc_fuzz_close(void);
void sc_fuzz_cut(int bound);
extern unsigned sc_fuzz_bounds[];

#define SC_HIT(label) sc_fuzz_hit(label)
#define SC_PHASE(phase) sc_fuzz_phase(phase)
#define SC_DRAW(to, count, domain, most) sc_fuzz_draw(to, count, domain, most)
#define SC_ALLOC(size) sc_fuzz_alloc(size)
#define SC_OPEN(kind, tag) sc_fuzz_open(kind, tag)
#define SC_CLOSE() sc_fuzz_close()
#define SC_CUT(bound) sc_fuzz_cut(bound)
#define SC_BOUND(bound) sc_fuzz_bounds[bound]

#include <seacoral/plugin/native.h>

#endif /* SEACORAL_KIT_TARGET_BACKEND_H_ */
