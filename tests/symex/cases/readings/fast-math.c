// With this flag the compiler may drop the rounding, which is all that keeps the two apart.
// seacoral: --entrypoint absorbs --c-pre-processor-flags=-ffast-math
int absorbs(_Bool is_large)
{
    float small = 1 + is_large, large = 1e20f;
    return (small + large) - large > 0.5f ? 1 : 0; // @open
}
