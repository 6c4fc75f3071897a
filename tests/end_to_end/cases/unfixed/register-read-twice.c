// gcc reads the second argument first, so which byte is the high one is open.
// seacoral: --entrypoint receive --mutants-enable=false
// labels: 0
// suite: SC_CHECK_UINT(sum,
// suite-lacks: SC_CHECK_UINT(result,
#define DATA (*(volatile unsigned char *)0x40011000)

unsigned sum;

static unsigned word(unsigned char high, unsigned char low)
{
    sum = 1000u + high + low;
    return high * 256u + low;
}

unsigned receive(void) { return word(DATA, DATA); }
