// BC is IOB and then CB. A result that is 0 or 1 is never its type's greatest value.
// seacoral: --entrypoint is_late --criterion BC
// labels: 7

unsigned char is_late(short delay) // @dead
{
    if (delay > 1000)
        return 1;
    return 0;
}
