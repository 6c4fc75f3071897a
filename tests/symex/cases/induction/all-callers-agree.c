// Each call of the recursive helper, its own included, passes a base of at least two.
// seacoral: --entrypoint width_of
static unsigned digits(unsigned value, unsigned base)
{
    if (base < 2) // @dead
        return 0;
    return value < base ? 1 : 1 + digits(value / base, base);
}

unsigned width_of(unsigned value, int is_hex)
{
    return is_hex ? digits(value, 16) : digits(value, 10);
}
