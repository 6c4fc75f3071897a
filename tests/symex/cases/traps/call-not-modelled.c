// A call that is not modelled, because of an argument, still reaches its callee's labels.
// seacoral: --entrypoint notify
void hook(void) __attribute__((weak));

static int call_back(void (*handler)(void), int level)
{
    (void)handler;
    if (level == 12345) // @open
        return 1;
    return 0;
}

int notify(int level) { return call_back(hook, level); }
