/* A quick look at all that a run has left in memory, which needs no types. */
#ifndef SEACORAL_LIB_C_RUNTIME_STATE_DIGEST_H_
#define SEACORAL_LIB_C_RUNTIME_STATE_DIGEST_H_

#include <stdint.h>

/* Runs with different results have different digests. Most with the same results have the same. */
uint64_t sc_state_digest(void);

uint32_t sc_count_live_blocks(void);

#endif /* SEACORAL_LIB_C_RUNTIME_STATE_DIGEST_H_ */
