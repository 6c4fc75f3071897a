/* A test does not wait, so these become stubs. */
#include <stdint.h>

void _delay_ms(double milliseconds);
void _delay_us(double microseconds);
