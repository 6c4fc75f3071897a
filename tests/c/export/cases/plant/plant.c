// A little of all that a runner has to cope with.
#include <stdlib.h>
#include "plant.h"

#define STATUS (*(volatile unsigned *)0x40010000u)

int level = 3;

int fill(int amount)
{
    if (amount < 0)
        exit(4);
    if (level == 3 && amount == 1)
        return ++level;
    return valve_open(amount) ? alarms++ : LIMIT;
}

int *sample(void)
{
    int *value = malloc(sizeof *value);
    if (value != NULL)
        *value = STATUS & 1 ? 1 : 2;
    return value;
}

int tick(void)
{
    static int ticks;
    return ++ticks == 2 ? gauge() : 0;
}

int gauge(void) { return 7; }
