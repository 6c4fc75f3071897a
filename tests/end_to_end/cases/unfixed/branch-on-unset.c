// The way through the code depends on unset memory, so no result can be expected.
// seacoral: --entrypoint poll_once
// suite: only has to end cleanly
// suite-lacks: SC_CHECK
void control(int request, ...);

int poll_once(void)
{
    int ready;
    control(1, &ready);
    if (ready == 0) // @open
        return 1;
    return ready == 7 ? 2 : 1; // @open
}
