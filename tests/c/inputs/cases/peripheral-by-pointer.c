// A HAL takes its peripheral as a pointer, compares it with fixed addresses, and polls through it.
// seacoral: --entrypoint spi_interrupt
#include <stdint.h>

typedef struct { volatile uint32_t status, data; } Spi;
#define SPI1 ((Spi *)0x40013000)
#define SPI2 ((Spi *)0x40003800)

int spi_interrupt(Spi *spi)
{
    if (spi == SPI1)
        return 35;
    if (spi == SPI2)
        return 36;
    return -1;
}

void spi_put(Spi *spi, uint8_t byte)
{
    spi->data = byte; // @may-fault
    while (!(spi->status & 2u)) {
    }
}
