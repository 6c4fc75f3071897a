#include "shell.h"

static int reboot(int argument) { return argument == 12 ? 1 : 0; }
static int halt(int argument) { return argument < 0 ? 2 : 3; }

COMMAND('r', reboot);
COMMAND('h', halt);
