// A run that overflows and goes on covers nothing, and the sum is not safe either.
// seacoral: --entrypoint add --criterion RTE,branch --rte-ignore signed-integer-overflow --time 2
// findings: none

int add(int a, int b)
{
    if (a == 2147483647)
        return a + b; // @beyond
    return 0;
}
