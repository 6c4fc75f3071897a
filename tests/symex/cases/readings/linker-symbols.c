// Names that the linker makes may stand for one place, or for a variable in a named section.
// seacoral: --entrypoint inspect
extern char heap_begin[], heap_end[];
extern int _sdata, _edata;
extern int __start_counters;

static int counter __attribute__((section("counters"), used));
static int boots __attribute__((section(".noinit")));

static int has_no_heap(void) { return heap_begin == heap_end ? 1 : 0; } // @open

static int is_empty(void)
{
    int is_same = &_sdata == &_edata;
    return is_same ? 1 : 0; // @open
}

static int has_no_data(void)
{
    const int *at = &_sdata;
    return at == &_edata ? 1 : 0; // @open
}

static int is_first(int value)
{
    counter = 1;
    __start_counters = value;
    return counter == 2 ? 1 : 0; // @open
}

static int has_booted(void) { return boots != 0 ? 1 : 0; } // @open

void inspect(int which, int value)
{
    switch (which) {
    case 0: has_no_heap(); break;
    case 1: has_no_data(); break;
    case 2: is_first(value); break;
    case 3: has_booted(); break;
    case 4: is_empty(); break;
    }
}
