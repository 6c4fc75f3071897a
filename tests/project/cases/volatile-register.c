// Registers at a fixed address, polled a bounded number of times; touching them is no finding.
// seacoral: --entrypoint uart_receive
// labels: 8
// suite: SC_EXPECT_WRITE(UART->clear, STATUS_PARITY_ERROR, 1);
#include <stdint.h>

struct uart {
    volatile uint32_t status;
    volatile uint32_t data;
    volatile uint32_t clear;
};

#define UART ((struct uart *)0x40011000u)
#define STATUS_PARITY_ERROR (1u << 0)
#define STATUS_READY (1u << 5)
#define MAX_POLLS 4

int uart_receive(void)
{
    unsigned polls = 0;

    while ((UART->status & STATUS_READY) == 0) {
        if (++polls == MAX_POLLS)
            return -1;
    }
    if (UART->status & STATUS_PARITY_ERROR) {
        UART->clear = STATUS_PARITY_ERROR;
        return -2;
    }

    uint8_t byte = (uint8_t)UART->data;
    return byte == '\r' ? '\n' : byte;
}
