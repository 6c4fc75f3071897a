// The flag that this loop waits for is set by an interrupt handler.
// seacoral: --entrypoint convert
// findings: none
#include <stdint.h>

static volatile uint8_t done;
static volatile uint16_t result;

void start_conversion(void);

void ADC_IRQHandler(void)
{
    result = *(volatile uint16_t *)0x4001204Cu;
    done = 1;
}

int convert(void)
{
    done = 0;
    start_conversion();
    while (!done) {
    }
    if (result > 4000)
        return -1;
    return result;
}
