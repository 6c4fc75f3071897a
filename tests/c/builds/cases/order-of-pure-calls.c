// Calls with no side effects give the same in any order.
// seacoral: --entrypoint is_large
static int half(unsigned char value) { return value / 2; }

int is_large(unsigned char a, unsigned char b)
{
    if (half(a) + half(b) > 300) // @dead
        return 1;
    return 0;
}
