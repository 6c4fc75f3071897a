// Bit-fields, read-modify-write, an address that ASan keeps for itself, and ARM's assembly.
// seacoral: --entrypoint start_timer
// suite: SC_EXPECT_WRITE(TIMER->reload,
#include <stdint.h>

struct timer {
    volatile uint32_t control;
    volatile uint32_t reload;
    struct {
        volatile uint32_t count : 24;
        volatile uint32_t running : 1;
    };
};

#define TIMER ((struct timer *)0xE000E010u)

static inline void mask_interrupts(void) { __asm volatile("cpsid i" ::: "memory"); }

int start_timer(uint32_t ticks)
{
    if (TIMER->running)
        return -1;
    mask_interrupts();
    TIMER->reload = ticks - 1;
    TIMER->control |= 5;
    TIMER->count = 0;
    return TIMER->count > 100 ? 1000 / (int)(TIMER->control & 8) : 0; // @finding division-by-zero
}
