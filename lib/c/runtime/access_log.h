/* The accesses that hardware registers have had during a replay. */
#ifndef SEACORAL_LIB_C_RUNTIME_ACCESS_LOG_H_
#define SEACORAL_LIB_C_RUNTIME_ACCESS_LOG_H_

#include "lib/c/runtime/replay_protocol.h"

struct sc_accesses {
  uint32_t count;
  uint32_t has_more; /* Some writes are missing. */
  struct sc_access items[SC_MAX_ACCESSES];
};
extern struct sc_accesses sc_accesses;

/* The access reads `*read` if it reads, and by the next call has put in `*cell` what it writes. */
void sc_note_access(const volatile void* address, unsigned size, int access,
                    const unsigned long long* read, const unsigned long long* cell);
void sc_settle_accesses(void);
void sc_forget_accesses(void);

#endif /* SEACORAL_LIB_C_RUNTIME_ACCESS_LOG_H_ */
