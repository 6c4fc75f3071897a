// With this flag the caller may have set any rounding mode.
// seacoral: --entrypoint rounds_up --c-pre-processor-flags=-frounding-math
int rounds_up(void)
{
    double one = 1, tiny = 1e-30;
    return one + tiny > one ? 1 : 0; // @open
}
