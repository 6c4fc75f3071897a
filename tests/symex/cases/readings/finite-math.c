// With this flag the compiler takes it that no value is a NaN, whatever its bits.
// seacoral: --entrypoint passes --c-pre-processor-flags=-ffinite-math-only
int passes(unsigned bits)
{
    union { unsigned bits; float value; } word = {bits | 0x7fc00000};
    return __builtin_isnan(word.value) ? 0 : 1; // @open
}
