// A local does not keep its value from one turn of a loop to the next.
// seacoral: --entrypoint stale
static int in_array(void)
{
    int differs = 0;
    for (int turn = 0; turn < 2; turn++) {
        unsigned char bytes[2];
        if (turn > 0)
            differs = bytes[0] != 5 ? 1 : 0; // @open
        bytes[0] = 5;
    }
    return differs;
}

static int in_scalar(void)
{
    int differs = 0;
    for (int turn = 0; turn < 2; turn++) {
        int value;
        if (turn > 0)
            differs = value != 5 ? 1 : 0; // @open
        value = 5;
    }
    return differs;
}

void stale(int which) { which ? in_array() : in_scalar(); }
