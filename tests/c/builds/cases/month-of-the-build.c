// Which way this goes depends on the day of the build, so neither side is dead.
// seacoral: --entrypoint is_built_in_may
// report: each build has another date and time
int is_built_in_may(void)
{
    const char *date = __DATE__;
    if (date[2] == 'y') // @beyond
        return 1;
    return 0;
}
