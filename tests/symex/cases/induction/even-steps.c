// A position that starts even and moves by twos is never odd, however long the walk.
// seacoral: --entrypoint walk
unsigned walk(unsigned steps, int is_backwards)
{
    unsigned position = 10;

    while (steps-- > 0)
        position += is_backwards ? -2u : 4u;
    if (position & 1) // @dead
        return 0;
    return position;
}
