// A skipped condition that would fault or has a side effect matches either value.
// seacoral: --entrypoint may_send --criterion MCC,NCC,GACC,CACC,RACC
// findings: none
#include <assert.h>

static int polls;

static int poll(int level)
{
    polls++;
    return level > 3;
}

int may_send(const int *credit, int level)
{
    polls = 0;
    const int may = credit && *credit > 0 && poll(level);
    assert(polls == (credit && *credit > 0));
    return may;
}
