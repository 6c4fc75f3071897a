// A register may lie at any address, even zero, and yields anything.
// seacoral: --entrypoint poll
struct port { unsigned char direction, input; };

static int low(void) { return *(volatile unsigned char *)0x23 & 1 ? 1 : 0; } // @open @may-fault
static int zero(void) { return *(volatile unsigned char *)0 & 1 ? 1 : 0; } // @open @may-fault
static int plain(void) { return *(unsigned char *)0x40 & 1 ? 1 : 0; } // @open @may-fault

static int member(void)
{
    volatile struct port *port = 0;
    return port->input & 1 ? 1 : 0; // @open @may-fault
}

static int after_write(int level)
{
    *(volatile unsigned char *)0 = 1; // @may-fault
    return level > 3 ? 1 : 0; // @open
}

int poll(int which, int level)
{
    switch (which) { // @open
    case 0: return low(); // @open
    case 1: return zero(); // @open
    case 2: return plain(); // @open
    case 3: return member(); // @open
    case 4: return after_write(level); // @open
    }
    return 0;
}
