// Commands register themselves in a section, which is walked between the symbols that the linker makes.
// seacoral: power.c shell.c --entrypoint shell_run --non-null position
// labels: 8
// findings: none
// suite: SC_CHECK_INT(*position, 3);
#include "shell.h"

extern struct command __start_commands[], __stop_commands[];

static int version(int argument) { return argument & 4; }
static int help(int argument) { return argument & 5; }

COMMAND('v', version);
COMMAND('?', help);

int shell_run(unsigned char key, int argument, int *position)
{
    for (const struct command *c = __start_commands; c < __stop_commands; c++) {
        if (c->key == key) {
            *position = (int)(c - __start_commands);
            return c->run(argument);
        }
    }
    return -1;
}

/* No test reaches this, so keeping the table must not keep it and ask for what it calls. */
int missing(int argument);
int out_of_reach(int argument) { return argument > 1 ? missing(argument) : 0; }
