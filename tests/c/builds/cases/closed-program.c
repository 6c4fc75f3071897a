// With no other code, a global that no source writes is constant, and a weak function stays.
// seacoral: --entrypoint may_log --closed
// report: closed = true
int log_level = 1;

__attribute__((weak)) int is_muted(void) { return 0; }

int may_log(int level)
{
    if (log_level > 2) // @dead
        return 1;
    if (is_muted()) // @dead
        return 0;
    return level > 2;
}
