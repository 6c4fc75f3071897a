// A function pointer is also each function of its type whose address the program takes.
// seacoral: --entrypoint apply
// suite: apply(twice, 
typedef unsigned (*rule)(unsigned);

static unsigned twice(unsigned value) { return value > 100 ? value : 2 * value; }

rule usual_rule(void) { return twice; }

unsigned apply(rule step, unsigned value)
{
    return step(value) == 8 ? 1 : 0; // @precondition invalid-memory-address
}
