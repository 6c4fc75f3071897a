// seacoral: --entrypoint share
// report: is not public, and its callers may never pass these inputs
static unsigned share(unsigned total, unsigned parts)
{
    if (total == 0) return 0;
    return total / parts; // @precondition division-by-zero
}

unsigned halve(unsigned total) { return share(total, 2); }
