// The flag defines the overflow, so INT_MAX covers the true branch and is no fault.
// seacoral: --entrypoint wraps --c-pre-processor-flags=-fwrapv
// findings: none
int wraps(int x)
{
    int next = x + 1;
    return next < x ? 1 : 0;
}
