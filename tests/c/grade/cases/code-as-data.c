// No test may expect what it reads of a function's machine code.
// seacoral: --entrypoint first_byte
// findings: none
union slot { int (*handler)(void); const unsigned char *bytes; };

int first_byte(int (*handler)(void))
{
    const union slot slot = {.handler = handler};
    return handler != 0 ? *slot.bytes : -1; // @beyond
}
