// The linker decides whether a weak name has an address, and which definition it gets.
// seacoral: --entrypoint start
void hook(void) __attribute__((weak));
extern int option __attribute__((weak));
__attribute__((weak)) const int limit = 5;

static int by_default(void) { return 0; }
int is_hot(void) __attribute__((weak, alias("by_default")));

static int hooked(void)
{
    if (hook) // @open
        hook();
    return 0;
}

static int has_option(void) { return &option ? 1 : 0; } // @open
static int is_limited(void) { return limit > 5 ? 1 : 0; } // @open
static int overheats(void) { return is_hot() ? 1 : 0; } // @open

int start(int which)
{
    switch (which) {
    case 0: return hooked();
    case 1: return has_option();
    case 2: return is_limited();
    case 3: return overheats();
    }
    return 0;
}
