// An initializer sets one member of a union. Compilers fill the rest as they please.
// seacoral: --entrypoint is_high
// suite-lacks: SC_CHECK_INT(result
union cell { unsigned char part; double real; unsigned long long all; };

int is_high(unsigned char a)
{
    union cell cell = {a};
    if (cell.all > 0xb6b6b6b6b6b6b6ffull) // @open
        return 1;
    return 0;
}
