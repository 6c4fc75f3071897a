struct command {
    const char *name;
    long key;
    int (*run)(int argument);
};

#define COMMAND(key, function) \
    static struct command entry_##function __attribute__((used, section("commands"))) = {#function, key, function}
